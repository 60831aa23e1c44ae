// Package desk opens a store's calendar for reading and correcting. It links no models.
package desk

import (
	"context"

	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/published"
	"twical/shared/calendar"
	"twical/shared/store"
)

// listers is how many lists of posts are made at once. Each keeps a few nodes of the ledger in memory.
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
	return c
}
