// Package sourcetest gives tests a loopback Jetstream that misbehaves on request, and a sink.
// Its posts are invented.
package sourcetest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"twical/shared/post"
)

// Start is when a Jetstream's first post was written. Each later one is a millisecond on.
var Start = time.Date(2026, 3, 10, 18, 0, 0, 0, time.UTC)

// Fault is how one connection misbehaves. The zero value does not.
type Fault struct {
	Status int  // refuse the connection with this
	Repeat int  // start this many events before the cursor
	After  int  // drop the connection after this many events
	Stall  bool // fall silent in place of dropping
}

// Jetstream serves numbered posts, each by its own author, in both versions of the protocol.
// Unless it is Live, a client with no cursor gets them from the first. After the last, it is silent.
type Jetstream struct {
	Posts   int
	Text    func(n int) string         // optional; n counts from 1
	Deletes map[int]int                // events that are the delete of an earlier post instead
	Floor   int                        // the oldest event that is still kept
	Fault   func(connection int) Fault // optional; connections count from 1
	Live    bool                       // a client with no cursor misses what was sent before it came

	connections, sent atomic.Int64
}

// PostID is the id that twical gives the nth post.
func PostID(n int) string { return fmt.Sprintf("did:plc:author%d/post%d", n, n) }

// Serve runs the server until the test ends, and returns its ws:// address.
func (j *Jetstream) Serve(t testing.TB) string {
	server := httptest.NewServer(j)
	t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

// Connections counts the attempts so far.
func (j *Jetstream) Connections() int { return int(j.connections.Load()) }

// Sent returns the number of the event that was sent last.
func (j *Jetstream) Sent() int { return int(j.sent.Load()) }

func (j *Jetstream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var fault Fault
	if n := j.connections.Add(1); j.Fault != nil {
		fault = j.Fault(int(n))
	}
	query, legacy := r.URL.Query(), r.URL.Path == "/subscribe"
	next, _ := strconv.Atoi(query.Get("cursor"))
	switch {
	case fault.Status != 0:
		w.Header().Set("Retry-After", "7")
		http.Error(w, "not now", fault.Status)
		return
	case legacy && query.Get("wantedCollections") != "app.bsky.feed.post",
		!legacy && (query.Get("collections") != "app.bsky.feed.post" || query.Has("wantedCollections")):
		http.Error(w, `{"error":"InvalidRequest"}`, http.StatusBadRequest)
		return
	case next == 0 && j.Live:
		next = j.Sent() + 1
	case next >= 1e15:
		next = int(time.UnixMicro(int64(next)).Sub(Start).Milliseconds()) + 1
	case next > 0 && next < j.Floor:
		http.Error(w, `{"error":"CursorTooOld"}`, http.StatusBadRequest)
		return
	}

	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"xrpc.v1.json"}})
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx := conn.CloseRead(context.Background())
	first := max(next-fault.Repeat, j.Floor, 1)
	for n := first; n <= j.Posts; n++ {
		if fault.After > 0 && n-first == fault.After {
			if !fault.Stall {
				return
			}
			break
		}
		if conn.Write(ctx, websocket.MessageText, j.event(n, legacy)) != nil {
			return
		}
		j.sent.Store(int64(n))
	}
	<-ctx.Done()
}

func (j *Jetstream) event(n int, legacy bool) []byte {
	at, subject := Start.Add(time.Duration(n-1)*time.Millisecond), cmp.Or(j.Deletes[n], n)
	text := fmt.Sprintf("Blue Atlas plays the Harbour Hall on Friday, ticket %d", n)
	if j.Text != nil {
		text = j.Text(n)
	}
	commit := fmt.Sprintf(`"collection":"app.bsky.feed.post","rkey":"post%d","operation":`, subject)
	if subject != n {
		commit += `"delete"`
	} else {
		commit += fmt.Sprintf(`"create","record":{"$type":"app.bsky.feed.post","createdAt":%q,"langs":["en"],"text":%q}`,
			at.Format(time.RFC3339Nano), text)
	}
	if legacy {
		return fmt.Appendf(nil, `{"did":"did:plc:author%d","time_us":%d,"kind":"commit","commit":{%s}}`, subject, at.UnixMicro(), commit)
	}
	return fmt.Appendf(nil, `{"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#commit",`+
		`"seq":%d,"did":"did:plc:author%d","time":%q,%s}}`, n, subject, at.Format(time.RFC3339Nano), commit)
}

// Recorder keeps what a collection gives: its posts, its log and the waits that it asked for.
type Recorder struct {
	mu    sync.Mutex
	Posts []post.Post
	Log   string
	Waits []time.Duration
}

// Sink is for source.Collect.
func (r *Recorder) Sink(_ context.Context, posts []post.Post) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Posts = append(r.Posts, posts...)
	return nil
}

// Note is for source.Options.Log.
func (r *Recorder) Note(message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Log += message + "\n"
}

// After is for source.Options.After, and hardly waits.
func (r *Recorder) After(wait time.Duration) <-chan time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Waits = append(r.Waits, wait)
	return time.After(time.Millisecond)
}

// IDs lists the posts in order, with a minus sign before each delete.
func (r *Recorder) IDs() string {
	var ids []string
	for _, p := range r.Posts {
		if p.Deleted {
			p.ID = "-" + p.ID
		}
		ids = append(ids, p.ID)
	}
	return strings.Join(ids, " ")
}

// Context ends a test's collection that would otherwise hang.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	return ctx
}
