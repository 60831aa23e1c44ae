package calendar

import (
	"context"
	"iter"
	"slices"
)

// ChangePages yields the pages of a query's changes up to the newest. There is at least one.
func ChangePages(ctx context.Context, desk Desk, q ChangeQuery) iter.Seq2[ChangePage, error] {
	return func(yield func(ChangePage, error) bool) {
		for {
			page, err := desk.Changes(ctx, q)
			if !yield(page, err) || err != nil || !page.More {
				return
			}
			q.Cursor = page.Next
		}
	}
}

// AllPosts returns all of an entry's posts, oldest first.
func AllPosts(ctx context.Context, desk Desk, id string) ([]Evidence, error) {
	const pageSize = 1000
	posts := []Evidence{}
	for cursor := ""; ; {
		page, err := desk.Posts(ctx, id, cursor, pageSize)
		if posts, cursor = append(posts, page.Posts...), page.Next; err != nil || cursor == "" {
			slices.SortStableFunc(posts, func(a, b Evidence) int { return a.CreatedAt.Compare(b.CreatedAt) })
			return posts, err
		}
	}
}
