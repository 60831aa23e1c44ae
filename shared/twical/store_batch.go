package twical

import (
	"context"

	"twical/internal/pipeline"
)

// Batch gathers posts that are stored together, for a program that reads them from a queue of its
// own. It serves one goroutine.
type Batch struct {
	store *Store
	posts *pipeline.Batch
	err   error // of Add
}

// NewBatch returns an empty Batch.
func (s *Store) NewBatch() *Batch { return &Batch{store: s, posts: s.ingester.NewBatch()} }

// Add tags posts and takes notices of deletion. Unlike Store.Add it fills in nothing, so each needs its
// ID and Source. It returns how many posts it refused because they are dated in the future or are too long to keep.
func (b *Batch) Add(posts []Post) (refused int) {
	before := b.posts.Tally()
	b.err = b.store.tagInto(b.posts, posts)
	after := b.posts.Tally()
	return after.Future - before.Future + after.Oversized - before.Oversized
}

// Skip adds records that could not be read to the count that the calendar's status shows.
func (b *Batch) Skip(records int) { b.posts.Skip(records) }

// Counted returns how many of the batch's posts have an entity and a date.
func (b *Batch) Counted() int { return b.posts.Counted() }

// Commit stores the posts as Store.Queue does, and empties the batch. If it fails, add the posts
// again: none will count twice.
func (b *Batch) Commit(ctx context.Context) error {
	if b.err != nil {
		return b.err
	}
	return b.store.commit(ctx, b.posts, new(Summary))
}
