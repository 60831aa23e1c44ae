package source

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"twical/internal/input"
	"twical/shared/post"
)

const (
	maxBatchPosts = 2000
	// shutdownGrace is how long the sink may take over the last posts once Collect is told to end.
	shutdownGrace = 10 * time.Second
	cursorVersion = "1:"
)

// Options adjusts Collect. The zero value suits most uses.
type Options struct {
	Match *input.Matcher
	// MaxPosts ends the collection once the feed has sent so many, kept or not. 0 is no cap.
	MaxPosts    int
	IdleTimeout time.Duration // 0 is the source's own
	FlushEvery  time.Duration // the longest that a post waits for the sink; 0 is a second
	// Log is told of reconnections, gaps and bad records. It never sees a token.
	Log func(message string)
	// Summary is filled in when Collect returns.
	Summary *input.Summary
	// After stands in for time.After in the waits between connections.
	After func(time.Duration) <-chan time.Time
}

// Collect passes a feed's posts and deletes to sink in batches, until ctx ends or the cap is
// reached; then it passes on what it holds and returns nil. It fails on a permanent error of the
// feed, or on any error of sink or cursors.
//
// The sink must have made a batch durable when it returns, for the cursor then moves past it.
// After a crash it may see posts again, so it must count an id once. It may keep the slice.
func Collect(ctx context.Context, src Source, cursors Cursors, sink func(context.Context, []post.Post) error, opts Options) error {
	stored, err := cursors.Cursor(ctx, src.Name())
	if err != nil {
		return fmt.Errorf("read the feed's cursor: %w", err)
	}
	cursor, known := strings.CutPrefix(stored, cursorVersion)
	if stored != "" && !known {
		return fmt.Errorf("the cursor of %s is damaged, or of a format that needs a newer twical: %q", src.Name(), stored)
	}

	feedCtx, stopFeed := context.WithCancel(ctx)
	defer stopFeed()
	r := newReceiver(src, cursor, opts)
	var feedErr error
	go func() {
		defer close(r.deliveries)
		feedErr = r.run(feedCtx)
	}()

	// The sink outlives ctx for a while, so that Ctrl-C loses nothing that was received.
	sinkCtx, stopSink := context.WithCancel(context.WithoutCancel(ctx))
	defer stopSink()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(shutdownGrace, stopSink) })()
	err = drain(r.deliveries, cursor, cmp.Or(opts.FlushEvery, time.Second), func(posts []post.Post, cursor string) error {
		if len(posts) > 0 {
			if err := sink(sinkCtx, posts); err != nil {
				return err
			}
		}
		if cursor != "" {
			if err := cursors.SetCursor(sinkCtx, src.Name(), cursorVersion+cursor); err != nil {
				return fmt.Errorf("save the feed's cursor: %w", err)
			}
		}
		return nil
	})

	stopFeed()
	for range r.deliveries { // wait for the feed to close
	}
	if cleaner, ok := src.(Cleaner); ok {
		cleanCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if err := cleaner.Clean(cleanCtx); err != nil {
			r.Logf("%v", err)
		}
	}
	if opts.Summary != nil {
		*opts.Summary = r.summary
	}
	return cmp.Or(err, feedErr)
}

// drain gathers deliveries into batches for commit, with the cursor after each if it has moved.
func drain(deliveries <-chan delivery, saved string, every time.Duration, commit func([]post.Post, string) error) error {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	var (
		posts  []post.Post
		cursor = saved
	)
	for open := true; open; {
		var d delivery
		select {
		case d, open = <-deliveries:
			posts, cursor = append(posts, d.posts...), cmp.Or(d.cursor, cursor)
			// The very first cursor is saved at once: without it a restart would begin from now.
			if first := saved == "" && cursor != ""; open && !first && len(posts) < maxBatchPosts {
				continue
			}
		case <-ticker.C:
		}
		moved := ""
		if cursor != saved {
			moved = cursor
		}
		if err := commit(posts, moved); err != nil {
			return err
		}
		posts, saved = nil, cursor
	}
	return nil
}
