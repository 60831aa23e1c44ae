package x

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"twical/internal/simnet"
	"twical/internal/sourcetest"
	"twical/shared/source"
)

const token = "s3cret"

// app is X's side of one app. It lists one rule a page.
type app struct {
	mu          sync.Mutex
	rules       []rule
	whileOpen   []rule
	connections []http.HandlerFunc
}

func (a *app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch sent := r.Header.Get("Authorization"); {
	case sent != "Bearer "+token:
		http.Error(w, "Unauthorized: "+sent, http.StatusUnauthorized)
	case r.URL.Path == streamPath && strings.Contains(r.FormValue("tweet.fields"), "note_tweet") && r.FormValue("expansions") == "":
		next := a.connections[0]
		a.connections, a.whileOpen = a.connections[1:], slices.Clone(a.rules)
		next(w, r)
	case r.URL.Path != streamPath+"/rules":
		w.WriteHeader(http.StatusBadRequest)
	case r.Method == http.MethodGet:
		var page rulesAnswer
		at := len(r.FormValue("pagination_token"))
		if page.Data = a.rules[at:min(at+1, len(a.rules))]; at+1 < len(a.rules) {
			page.Meta.NextToken = strings.Repeat("n", at+1)
		}
		_ = json.NewEncoder(w).Encode(page)
	default:
		var change struct {
			Add    []rule
			Delete struct{ IDs []string }
		}
		_ = json.NewDecoder(r.Body).Decode(&change)
		a.rules = slices.DeleteFunc(a.rules, func(r rule) bool { return slices.Contains(change.Delete.IDs, r.ID) })
		for _, added := range change.Add {
			if added.Value == "((" {
				fmt.Fprint(w, `{"errors":[{"title":"UnprocessableEntity","value":"((","details":["mismatched input"]}]}`)
				return
			}
			added.ID = "new"
			a.rules = append(a.rules, added)
		}
		fmt.Fprint(w, `{"meta":{}}`)
	}
}

func collect(t *testing.T, a *app, token, rule string, maxPosts int) (*sourcetest.Recorder, error) {
	feed, err := New(simnet.Serve(t, a), token, []string{rule})
	if err != nil {
		t.Fatal(err)
	}
	got := new(sourcetest.Recorder)
	return got, source.Collect(sourcetest.Context(t), feed, source.FileCursors(t.TempDir()), got.Sink,
		source.Options{MaxPosts: maxPosts, Log: got.Note, After: got.After})
}

// line is an invented post.
func line(id int) string {
	return fmt.Sprintf(`{"data":{"id":"%d","created_at":"2026-03-10T14:00:00Z","text":"Gig on Friday"},"matching_rules":[{"id":"new"}]}`+"\r\n", id)
}

func TestStreamThroughFaults(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		send := func(lines ...string) http.HandlerFunc {
			return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.Join(lines, "")) }
		}
		fail := func(code int) http.HandlerFunc {
			return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
		}
		theirs := rule{ID: "1", Value: "cats", Tag: "pets"}
		a := &app{rules: []rule{theirs, {ID: "2", Value: "left by a crash", Tag: ownTag}}, connections: []http.HandlerFunc{
			send(line(1), "\r\n", line(1), `{"errors":[{"title":"operational-disconnect"}]}`+"\r\n"),
			send(`{"data":{"id":`),
			send(line(2)),
			fail(429), fail(429), fail(503),
			func(w http.ResponseWriter, r *http.Request) {
				fmt.Fprint(w, line(3))
				w.(http.Flusher).Flush()
				<-r.Context().Done()
			},
			send(line(4), line(5)),
		}}
		got, err := collect(t, a, token, DefaultRule(nil), 5)
		if err != nil || got.IDs() != "1 2 3 4" || !strings.Contains(got.Log, "operational-disconnect") {
			t.Errorf("got %s, %v\n%s", got.IDs(), err, got.Log)
		}
		if want := []time.Duration{0, 250 * time.Millisecond, 0, time.Minute, 2 * time.Minute, 20 * time.Second, 0}; !slices.Equal(got.Waits, want) {
			t.Errorf("waited %v, want %v", got.Waits, want)
		}
		if ours := (rule{ID: "new", Value: DefaultRule(nil), Tag: ownTag}); !slices.Equal(a.whileOpen, []rule{theirs, ours}) || !slices.Equal(a.rules, []rule{theirs}) {
			t.Errorf("the rules were %v, and are %v", a.whileOpen, a.rules)
		}
	})
}

func TestBackoffStopsGrowing(t *testing.T) {
	var s filteredStream
	if network, server := s.Backoff(errors.New("reset"), 500), s.Backoff(&source.StatusError{Code: 503}, 500); network != 16*time.Second || server != 320*time.Second {
		t.Errorf("got %v and %v", network, server)
	}
}

func TestRefusalsAreNotRetried(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		for _, c := range []struct{ token, rule, says string }{
			{"wr0ng", "today", TokenVariable + " was refused"},
			{token, "((", "mismatched input"},
		} {
			got, err := collect(t, &app{}, c.token, c.rule, 1)
			if said := fmt.Sprint(err, got.Log); !strings.Contains(said, c.says) || strings.Contains(said, c.token) || len(got.Waits) > 0 {
				t.Errorf("got %s", said)
			}
		}
	})
}

func TestDefaultRule(t *testing.T) {
	got := DefaultRule([]string{"nasa", `blue "atlas"`})
	if !strings.HasPrefix(got, "(today OR tomorrow OR ") || !strings.HasSuffix(got, `december) ("nasa" OR "blue \"atlas\"") lang:en -is:retweet`) {
		t.Errorf("got %s", got)
	}
	if checkRules([]string{DefaultRule(slices.Repeat([]string{"word"}, 100))}) == nil {
		t.Error("a rule past X's limit was accepted")
	}
}
