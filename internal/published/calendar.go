package published

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"twical/internal/entry"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// Calendar is the calendar.Desk of a bucket. It is safe for concurrent use. Keep one for each
// process, since it caches what it reads. Only Edit writes to the bucket.
type Calendar struct {
	// ListPosts returns a page of the posts behind some pairs. Without it, Posts gives the evidence.
	ListPosts func(ctx context.Context, lang string, pairs []calendar.Pair, cursor string, limit int) (calendar.PostPage, error)
	// Backlog counts the deltas that wait for a fold. Without it, Status reports none.
	Backlog func(ctx context.Context, partitions int) (int, error)
	// Now is the time of an edit.
	Now func() time.Time

	bucket store.Bucket
	cache  *cache
	last   atomic.Pointer[snapshot]
	// interim is cleared once this calendar has been published, which frees all that it holds.
	interim atomic.Pointer[func(context.Context) (*Calendar, error)]
}

var _ calendar.Desk = (*Calendar)(nil)

// Open returns the calendar in a bucket. It is empty until something is published.
func Open(bucket store.Bucket) *Calendar {
	return &Calendar{Now: time.Now, bucket: bucket, cache: newCache()}
}

// SetInterim gives a function that may return another calendar, whose entries are served until this one is first
// published.
func (c *Calendar) SetInterim(open func(context.Context) (*Calendar, error)) { c.interim.Store(&open) }

// serving returns the calendar whose entries readers get.
func (c *Calendar) serving(ctx context.Context) (*Calendar, error) {
	open := c.interim.Load()
	if open == nil {
		return c, nil
	}
	s, err := c.latest(ctx)
	if err != nil || !s.Overview.Published.IsZero() {
		return c, err
	}
	interim, err := (*open)(ctx)
	if interim == nil && err == nil {
		return c, nil
	}
	// What the interim calendar reads is deleted once this calendar is published, which may have happened meanwhile.
	if s, latestErr := c.latest(ctx); latestErr != nil || !s.Overview.Published.IsZero() {
		return c, latestErr
	}
	return interim, err
}

// served returns the latest snapshot of that calendar.
func (c *Calendar) served(ctx context.Context) (*snapshot, error) {
	c, err := c.serving(ctx)
	if err != nil {
		return nil, err
	}
	return c.latest(ctx)
}

// inspect is read for a function that needs whole records.
func inspect[T any](ctx context.Context, c *Calendar, f func(*workspace) (T, error)) (value T, err error) {
	if c, err = c.serving(ctx); err != nil {
		return value, err
	}
	return read(ctx, c, func(s *snapshot) (T, error) { return f(s.workspace(entry.NewUpdate(time.Time{}, nil))) })
}

// Entry implements calendar.Reader.
func (c *Calendar) Entry(ctx context.Context, id string) (calendar.Detail, error) {
	return inspect(ctx, c, func(w *workspace) (calendar.Detail, error) {
		r, err := w.visible(ctx, id)
		if err != nil {
			return calendar.Detail{}, err
		}
		return r.Detail(), nil
	})
}

// Types implements calendar.Reader.
func (c *Calendar) Types(ctx context.Context) ([]calendar.Type, error) {
	s, err := c.served(ctx)
	if err != nil {
		return nil, err
	}
	types := []calendar.Type{}
	for _, t := range s.Overview.Types {
		t.Phrases, t.Entities = slices.Clone(t.Phrases), slices.Clone(t.Entities)
		types = append(types, t)
	}
	return types, nil
}

// Status implements calendar.Reader.
func (c *Calendar) Status(ctx context.Context) (calendar.Status, error) {
	s, err := c.served(ctx)
	if err != nil {
		return calendar.Status{}, err
	}
	o := s.Overview
	status := calendar.Status{
		Posts: o.Posts, Skipped: o.Skipped, UnmatchedDeletes: o.UnmatchedDeletes,
		NewestPost: o.Newest, Anchor: o.Anchor, LastFold: o.Published, Models: map[string]string{},
	}
	maps.Copy(status.Models, o.Models)
	var all contents
	for _, p := range s.Pages {
		all.add(p.Contents)
	}
	if all.Visible {
		status.FirstDay, status.LastDay = &all.First, &all.LastStart
	}
	if c.Backlog != nil {
		status.Backlog, err = c.Backlog(ctx, cmp.Or(o.Partitions, 1))
	}
	return status, err
}

// Dates returns every day that has had entries, in order.
func (c *Calendar) Dates(ctx context.Context) ([]post.Day, error) {
	return read(ctx, c, func(s *snapshot) ([]post.Day, error) {
		days, err := s.daysWhere(ctx, anyContents)
		return convert(days, func(d dayRef) post.Day { return d.Date }), err
	})
}

// Details returns a day's entries as they were last ranked, without corrections, and with their
// lasting ids. To publish them again changes nothing.
func (c *Calendar) Details(ctx context.Context, date post.Day) ([]calendar.Detail, error) {
	return inspect(ctx, c, func(w *workspace) (details []calendar.Detail, err error) {
		if err := w.holdDates(ctx, []post.Day{date}); err != nil {
			return nil, err
		}
		for _, r := range w.update.Day(date).Records {
			if r.Live() && !r.Held && !r.Missing() {
				r.Ranked.ID = r.ID
				details = append(details, *r.Ranked)
			}
		}
		return details, nil
	})
}
