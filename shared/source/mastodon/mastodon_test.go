package mastodon

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twical/internal/simnet"
	"twical/internal/sourcetest"
	"twical/shared/source"
)

const token = "s3cret"

// status is an invented status.
func status(id int) string {
	return fmt.Sprintf(`{"id":"%d","uri":"https://far.example/s/%[1]d","created_at":"2026-03-10T14:00:00Z","spoiler_text":"","account":{"id":"7"},"content":"<p>Gig on Friday</p>"}`, id)
}

// ownIDs lists the posts by the server's own ids, which their uris end in.
func ownIDs(got *sourcetest.Recorder) string {
	return strings.ReplaceAll(got.IDs(), "https://far.example/s/", "")
}

func update(id int) string { return "event: update\ndata: " + status(id) + "\n\n" }

// serve runs a server whose streams are on a second host. Its timeline has the statuses up to newest.
func serve(t *testing.T, access string, newest int, stream http.HandlerFunc) string {
	guard := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if sent := r.Header.Get("Authorization"); sent != "Bearer "+token {
				http.Error(w, "Invalid access token: "+sent, http.StatusUnauthorized)
				return
			}
			next(w, r)
		}
	}
	streaming := simnet.Serve(t, guard(stream))
	mux := http.NewServeMux()
	mux.HandleFunc("/api/v2/instance", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"configuration":{"urls":{"streaming":"ws%s"},"timelines_access":{"live_feeds":{"local":%q,"remote":%[2]q}}}}`,
			strings.TrimPrefix(streaming, "http"), access)
	})
	mux.HandleFunc("/api/v1/timelines/public", guard(func(w http.ResponseWriter, r *http.Request) {
		after, _ := strconv.Atoi(r.FormValue("min_id"))
		var page []string
		for id := min(newest, after+40); id > after; id-- {
			page = append(page, status(id))
		}
		fmt.Fprintf(w, "[%s]", strings.Join(page, ","))
	}))
	return simnet.Serve(t, mux)
}

func collect(t *testing.T, address, token string, maxPosts int) (*sourcetest.Recorder, error) {
	feed, err := New(address, token)
	if err != nil {
		t.Fatal(err)
	}
	got := new(sourcetest.Recorder)
	return got, source.Collect(sourcetest.Context(t), feed, source.FileCursors(t.TempDir()), got.Sink,
		source.Options{MaxPosts: maxPosts, Log: got.Note, After: got.After})
}

func TestGapIsFilledFromTheTimeline(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		var connections atomic.Int32
		edit := strings.Replace(status(9), "{", `{"edited_at":"2026-03-10T15:00:00Z",`, 1)
		address := serve(t, "public", 100, func(w http.ResponseWriter, r *http.Request) {
			switch connections.Add(1) {
			case 1:
				fmt.Fprint(w, ":)\n", update(8), ":thump\n\n", update(9), "event: status.update\ndata: "+edit+"\n\n",
					"event: delete\r\ndata: 8\r\n\r\n", "event: update\ndata: {\"id\":\"10\",\"cre")
			case 2:
				w.Header().Set("Retry-After", "30")
				w.WriteHeader(http.StatusTooManyRequests)
			case 3:
				w.(http.Flusher).Flush()
				<-r.Context().Done()
			default:
				fmt.Fprint(w, update(100), update(101))
			}
		})
		got, err := collect(t, address, token, 96)
		want := "8 9 9 -8"
		for id := 10; id <= 101; id++ {
			want += " " + strconv.Itoa(id)
		}
		if err != nil || ownIDs(got) != want || got.Posts[0].Text != "Gig on Friday" || got.Posts[2].EditedAt.IsZero() || got.Posts[3].Source != "mastodon" {
			t.Fatalf("got %s, %v\n%s", got.IDs(), err, got.Log)
		}
		if got.Waits[1] != 30*time.Second || !strings.Contains(got.Log, "fell silent") || strings.Contains(got.Log, "skipped") {
			t.Errorf("waited %v\n%s", got.Waits, got.Log)
		}
	})
}

func TestRefusedToken(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		got, err := collect(t, serve(t, "public", 0, nil), "wr0ng", 1)
		if said := fmt.Sprint(err, got.Log); !strings.Contains(said, TokenVariable+" was refused") || strings.Contains(said, "wr0ng") || len(got.Waits) > 0 {
			t.Errorf("got %s", said)
		}
	})
}

func TestFeedThatIsTurnedOff(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		if _, err := collect(t, serve(t, "disabled", 0, nil), token, 1); !strings.Contains(fmt.Sprint(err), "disabled this live feed") {
			t.Errorf("got %v", err)
		}
		got, err := collect(t, serve(t, "public", 0, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, strings.Repeat("event: delete\ndata: 1\n\n", onlyDeletes), update(2))
		}), token, 1)
		if err != nil || !strings.Contains(got.Log, "only deletes") {
			t.Errorf("got %v\n%s", err, got.Log)
		}
	})
}

func TestAddressNamesTheStream(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		address := serve(t, "public", 0, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.String() != "/api/v1/streaming/hashtag?tag=gig" {
				w.WriteHeader(http.StatusNotFound)
			}
			fmt.Fprint(w, update(1))
		})
		if got, err := collect(t, address+"/api/v1/streaming/hashtag?tag=gig", token, 1); err != nil || ownIDs(got) != "1" {
			t.Errorf("got %s, %v", got.IDs(), err)
		}
		for _, path := range []string{"/api/v1/streaming/direct", "/api/v1/streaming/hashtag", "/@ann"} {
			if _, err := New(address+path, token); err == nil {
				t.Errorf("%s was accepted", path)
			}
		}
	})
}
