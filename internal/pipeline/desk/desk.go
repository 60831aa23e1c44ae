// Package desk opens a store's calendar for reading and correcting. It links no models.
package desk

import (
	"context"
	"sync"
	"time"

	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/pipeline/internal/version1"
	"twical/internal/published"
	"twical/shared/calendar"
	"twical/shared/store"
	"twical/shared/store/memory"
)

// listers is how many requests for an entry's posts are served at once. Each keeps a few nodes of the ledger in
// memory.
const listers = 4

// Open returns the calendar of a store. It reads nothing until it is asked.
func Open(s store.Store) *published.Calendar {
	ledgers := make(chan *ledger.Ledger, listers)
	for range listers {
		ledgers <- ledger.Open(s.Bucket, tree.Options{CacheBytes: 4 << 20})
	}
	c := published.Open(s.Bucket)
	c.ListPosts = func(ctx context.Context, lang string, pairs []calendar.Pair, cursor string, limit int) (page calendar.PostPage, err error) {
		select {
		case <-ctx.Done():
			return page, ctx.Err()
		case l := <-ledgers:
			defer func() { ledgers <- l }()
			err = l.Read(ctx, func() (err error) {
				page, err = l.Page(ctx, lang, pairs, cursor, limit)
				return err
			})
			return page, err
		}
	}
	c.Backlog = func(ctx context.Context, partitions int) (int, error) {
		return queue.Backlog(ctx, s.Table, max(partitions, 1))
	}
	c.SetInterim((&unmigrated{table: s.Table}).calendar)
	return c
}

// unmigrated holds a copy in memory of a version 1 store's calendar. A deployment serves it from the
// upgrade until its folds have migrated the store.
type unmigrated struct {
	table store.Table

	mu   sync.Mutex
	copy *published.Calendar
}

// calendar returns nil for a store of any other version.
func (u *unmigrated) calendar(ctx context.Context) (*published.Calendar, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.copy != nil {
		return u.copy, nil
	}
	chosen, counts, err := version1.Settings(ctx, u.table)
	if err != nil || counts == nil {
		return nil, err
	}
	w := published.Writer{Calendar: published.Open(memory.New().Bucket), Now: time.Now(), Hidden: chosen.Hidden}
	if err := version1.Publish(ctx, u.table, &w, func(version1.Day) error { return nil }); err != nil {
		return nil, err
	}
	u.copy = w.Calendar
	return u.copy, nil
}
