package source_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/input"
	"twical/internal/simnet"
	"twical/internal/sourcetest"
	"twical/shared/post"
	"twical/shared/source"
	"twical/shared/source/bluesky"
)

// crashingCursors fails now and then, as a collector that dies between the sink and its cursor.
type crashingCursors struct {
	saved string
	crash func() error
}

func (c *crashingCursors) Cursor(context.Context, string) (string, error) { return c.saved, nil }

func (c *crashingCursors) SetCursor(_ context.Context, _, cursor string) error {
	err := c.crash()
	if err == nil {
		c.saved = cursor
	}
	return err
}

func TestCutsAndCrashesLoseNoPost(t *testing.T) {
	for _, path := range []string{"", "/subscribe"} {
		server := &sourcetest.Jetstream{Posts: 1500, Fault: func(n int) sourcetest.Fault {
			if n%17 == 0 {
				return sourcetest.Fault{Status: []int{429, 503}[n%2]}
			}
			return sourcetest.Fault{After: 8 + n%7, Repeat: n % 4, Stall: n%50 == 0}
		}}
		feed := bluesky.New(server.Serve(t) + path)
		random, crashed := rand.New(rand.NewPCG(1, 2)), errors.New("crashed")
		stored := map[string]bool{}
		crash := func() error {
			// With no cursor at all, a feed can only begin from now.
			if len(stored) > 0 && random.IntN(4) == 0 {
				return crashed
			}
			return nil
		}
		cursors := &crashingCursors{crash: crash}
		ctx, finish := context.WithCancel(sourcetest.Context(t))
		defer finish()

		crashes := 0
		for ctx.Err() == nil {
			inThisRun := map[string]bool{}
			err := source.Collect(ctx, feed, cursors, func(_ context.Context, posts []post.Post) error {
				if err := crash(); err != nil {
					return err
				}
				for _, p := range posts {
					if inThisRun[p.ID] {
						t.Errorf("%s came twice in one run", p.ID)
					}
					inThisRun[p.ID], stored[p.ID] = true, true
				}
				if stored[sourcetest.PostID(server.Posts)] {
					finish()
				}
				return nil
			}, source.Options{FlushEvery: time.Millisecond, IdleTimeout: 200 * time.Millisecond, After: new(sourcetest.Recorder).After})
			if errors.Is(err, crashed) {
				crashes++
			} else if err != nil {
				t.Fatal(err)
			}
		}
		if len(stored) != server.Posts || server.Connections() < 100 || crashes == 0 {
			t.Errorf("%q: stored %d of %d posts, over %d connections and %d crashes", path, len(stored), server.Posts, server.Connections(), crashes)
		}
	}
}

func collect(t *testing.T, address string, cursors source.Cursors, opts source.Options) (*sourcetest.Recorder, error) {
	got := new(sourcetest.Recorder)
	opts.Log, opts.After = got.Note, got.After
	return got, source.Collect(sourcetest.Context(t), bluesky.New(address), cursors, got.Sink, opts)
}

func TestCapMatchAndDeletes(t *testing.T) {
	server := &sourcetest.Jetstream{Posts: 100, Deletes: map[int]int{3: 1}, Text: func(n int) string { return fmt.Sprintf("word%d", n%2) }}
	match, _ := input.NewMatcher([]string{"word1"})
	var summary input.Summary
	got, err := collect(t, server.Serve(t), source.FileCursors(t.TempDir()), source.Options{MaxPosts: 4, Match: match, Summary: &summary})
	want := sourcetest.PostID(1) + " -" + sourcetest.PostID(1) + " " + sourcetest.PostID(5)
	if err != nil || got.IDs() != want || summary != (input.Summary{Posts: 2, Deletes: 1, Unmatched: 2}) {
		t.Errorf("got %s, %+v, %v", got.IDs(), summary, err)
	}
}

func TestWaitsGrowAndHeedTheServer(t *testing.T) {
	simnet.Run(t, func(t *testing.T) {
		faults := []sourcetest.Fault{{After: 1}, {After: 1}, {After: 1}, {Status: 429}, {After: 2, Stall: true}}
		server := &sourcetest.Jetstream{Posts: 3, Fault: func(n int) sourcetest.Fault { return append(faults, sourcetest.Fault{})[min(n-1, len(faults))] }}
		got, err := collect(t, simnet.Serve(t, server), source.FileCursors(t.TempDir()), source.Options{MaxPosts: 7})
		// Only the first and the last cut follow a post that is new.
		for i, want := range []time.Duration{0, 250 * time.Millisecond, 500 * time.Millisecond, 7 * time.Second, 0} {
			if err != nil || len(got.Waits) != 5 || got.Waits[i] < want || got.Waits[i] > want+want/4 {
				t.Fatalf("waited %v, %v\n%s", got.Waits, err, got.Log)
			}
		}
		if !strings.Contains(got.Log, "fell silent for 45s") || len(got.Posts) != 3 {
			t.Errorf("got %s\n%s", got.IDs(), got.Log)
		}
	})
}

func TestRefusalEndsTheCollection(t *testing.T) {
	server := &sourcetest.Jetstream{Fault: func(int) sourcetest.Fault { return sourcetest.Fault{Status: http.StatusNotFound} }}
	if _, err := collect(t, server.Serve(t), source.FileCursors(t.TempDir()), source.Options{}); err == nil || server.Connections() != 1 {
		t.Errorf("got %v after %d connections", err, server.Connections())
	}
}

func TestSavedCursors(t *testing.T) {
	address := (&sourcetest.Jetstream{Posts: 20, Floor: 10}).Serve(t)
	for saved, c := range map[string]struct{ first, says string }{
		"1:15": {sourcetest.PostID(15), "stopped at the cap"},
		"1:3":  {sourcetest.PostID(10), "no longer has the posts"},
		"2:15": {"", "needs a newer twical"},
	} {
		cursors := source.FileCursors(t.TempDir())
		if err := cursors.SetCursor(t.Context(), bluesky.New(address).Name(), saved); err != nil {
			t.Fatal(err)
		}
		got, err := collect(t, address, cursors, source.Options{MaxPosts: 1})
		if got.IDs() != c.first || !strings.Contains(fmt.Sprint(got.Log, err), c.says) {
			t.Errorf("%s gave %s, %v\n%s", saved, got.IDs(), err, got.Log)
		}
	}
}

func TestEndingPassesOnWhatWasReceived(t *testing.T) {
	ctx, cancel := context.WithCancel(sourcetest.Context(t))
	defer cancel()
	server := &sourcetest.Jetstream{Posts: 10, Fault: func(int) sourcetest.Fault { return sourcetest.Fault{After: 5} }}
	var ids []string
	err := source.Collect(ctx, bluesky.New(server.Serve(t)), source.FileCursors(t.TempDir()), func(ctx context.Context, posts []post.Post) error {
		for _, p := range posts {
			ids = append(ids, p.ID)
		}
		return ctx.Err()
	}, source.Options{FlushEvery: time.Hour, After: func(time.Duration) <-chan time.Time { cancel(); return nil }})
	if err != nil || len(ids) != 5 || !slices.Contains(ids, sourcetest.PostID(5)) {
		t.Errorf("got %v, %v", ids, err)
	}
}
