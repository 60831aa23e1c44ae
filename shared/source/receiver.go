package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"twical/internal/input"
	"twical/shared/post"
)

const (
	// recentPosts is how many posts are remembered, to drop repeats. The store drops repeats of older ones.
	recentPosts = 50_000
	// steadyAfter is how long a connection must last to reset the backoff, if it brought no post.
	steadyAfter = 2 * time.Minute
	// maxLoggedRecords keeps a feed of bad records from filling the log.
	maxLoggedRecords = 100
)

var (
	errIdle   = errors.New("the feed fell silent")
	errCapped = errors.New("the cap on posts is reached")
)

// delivery is some posts, and the cursor to resume from once they are safe, if it is known.
type delivery struct {
	posts  []post.Post
	cursor string
}

// Receiver is a Source's way to hand on what it reads. It serves the goroutine that runs Stream.
type Receiver struct {
	src        Source
	opts       Options
	deliveries chan delivery
	decoder    input.Decoder

	cursor        string // the position after the last delivery, which may be ahead of the saved cursor
	idle          *time.Timer
	received      int
	broughtNews   bool // whether this connection has brought anything new
	recent, older map[seenKey]bool
	summary       input.Summary
}

func newReceiver(src Source, cursor string, opts Options) *Receiver {
	opts.IdleTimeout = cmp.Or(opts.IdleTimeout, src.IdleTimeout())
	if opts.After == nil {
		opts.After = time.After
	}
	return &Receiver{src: src, opts: opts, cursor: cursor, deliveries: make(chan delivery, maxBatchPosts), recent: map[seenKey]bool{}}
}

// run connects again and again, until ctx ends, the cap is reached or an error is permanent.
func (r *Receiver) run(ctx context.Context) error {
	for failures := 0; ; {
		began := time.Now()
		err := r.connect(ctx)
		switch {
		case errors.Is(err, errCapped):
			r.Logf("stopped at the cap of %d posts", r.opts.MaxPosts)
			return nil
		case ctx.Err() != nil:
			return nil //nolint:nilerr // being told to stop is how a collection ends
		case IsPermanent(err):
			return fmt.Errorf("%s: %w", r.src.Name(), err)
		}

		var wait time.Duration
		status, answered := errors.AsType[*StatusError](err)
		if r.broughtNews || time.Since(began) > steadyAfter {
			failures = 0
		}
		if answered || !r.broughtNews {
			failures++
			wait = r.src.Backoff(err, failures)
		}
		if answered {
			wait = max(wait, status.RetryAfter)
		}
		r.Logf("%v; connecting again in %v", err, wait.Round(time.Millisecond))
		select {
		case <-r.opts.After(wait):
		case <-ctx.Done():
			return nil
		}
	}
}

func (r *Receiver) connect(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r.broughtNews, r.idle = false, time.AfterFunc(r.opts.IdleTimeout, func() { cancel(errIdle) })
	defer r.idle.Stop()

	err := r.src.Stream(ctx, r.cursor, r)
	switch {
	case errors.Is(err, errCapped):
	case errors.Is(context.Cause(ctx), errIdle):
		return fmt.Errorf("%w for %v", errIdle, r.opts.IdleTimeout)
	case err == nil, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the server ended the connection")
	}
	return err
}

// Alive notes a sign of life, such as a keep-alive line.
func (r *Receiver) Alive() { r.idle.Reset(r.opts.IdleTimeout) }

// Logf tells the user something. Control characters, which a server may have sent, are left out.
func (r *Receiver) Logf(format string, args ...any) {
	if r.opts.Log != nil {
		r.opts.Log(r.src.Name() + ": " + plain(fmt.Sprintf(format, args...)))
	}
}

func plain(message string) string {
	return strings.Join(strings.FieldsFunc(message, func(c rune) bool { return unicode.IsControl(c) || c == ' ' }), " ")
}

// Decode returns the posts and deletes of a JSON record, and reports what is wrong with it.
func (r *Receiver) Decode(record []byte) []post.Post {
	posts, errs := r.decoder.Append(nil, record)
	r.summary.Withheld = r.decoder.Withheld()
	for _, err := range errs {
		if r.summary.Skipped++; r.summary.Skipped <= maxLoggedRecords {
			r.Logf("skipped a record: %v", err)
		}
	}
	return posts
}

// Deliver hands on posts, and the cursor from which to resume once they are safe ("" if it has not moved).
// It waits while the sink is behind. Stream must return its error.
func (r *Receiver) Deliver(posts []post.Post, cursor string) error {
	var capped error
	for i := range posts {
		if posts[i].Deleted {
			continue
		}
		if r.received++; r.received == r.opts.MaxPosts {
			if capped = errCapped; i+1 < len(posts) {
				posts, cursor = posts[:i+1], ""
			}
			break
		}
	}
	posts = slices.DeleteFunc(posts, r.isRepeat)
	r.broughtNews = r.broughtNews || len(posts) > 0
	fresh := len(posts)
	posts = r.opts.Match.Filter(posts)
	r.summary.Unmatched += fresh - len(posts)
	for i := range posts {
		if !posts[i].Deleted {
			r.summary.Posts++
		} else if !posts[i].Withheld {
			r.summary.Deletes++
		}
	}

	r.idle.Stop() // a slow sink is not a silent feed
	r.cursor = cmp.Or(cursor, r.cursor)
	r.deliveries <- delivery{posts, cursor}
	r.Alive()
	return capped
}

// seenKey is the same for a post and its repeat, but differs for an edit or a delete of it.
type seenKey struct {
	id       string
	variant  uint64
	editedAt int64
	deleted  bool
}

func (r *Receiver) isRepeat(p post.Post) bool {
	key := seenKey{id: p.ID, variant: p.Variant, editedAt: p.EditedAt.UnixMicro(), deleted: p.Deleted}
	if p.AccountClosed {
		key.id = p.User
	}
	if r.recent[key] || r.older[key] {
		return true
	}
	if len(r.recent) == recentPosts {
		r.recent, r.older = map[seenKey]bool{}, r.recent
	}
	r.recent[key] = true
	return false
}
