// Package pipeline has the jobs that keep a calendar in a store, the same on a laptop and on Lambda.
//
// An Ingester puts tagged posts in a queue, as deltas. A Folder moves them to the ledger (fold.go),
// counts the days that they name (refresh.go), publishes those (publish.go), and drops what is past
// retention (expire.go). FitTypes learns event types from the ledger. Any job may be killed, paused,
// repeated or run twice at once; docs/architecture.md says why that is safe. The package links no taggers.
package pipeline

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/settings"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// Ingester writes deltas. Set its fields before the first batch; it then serves any number of goroutines.
type Ingester struct {
	// Models holds the taggers' versions, for the calendar's status.
	Models map[string]string
	Now    func() time.Time
	// Compact spends time to make the deltas smaller. It suits DynamoDB, which bills each kilobyte.
	Compact bool

	store      store.Store
	initial    int
	partitions atomic.Int64 // the store's number of partitions, or 0 until that has been read
}

// NewIngester returns the Ingester of a store. If the store is new, it gets the given number of partitions, or one
// if that is 0.
func NewIngester(s store.Store, partitions int) *Ingester {
	return &Ingester{Now: time.Now, store: s, initial: partitions}
}

// Batch gathers posts until Commit, and can then be used again. It serves one goroutine.
type Batch struct {
	// Posts is what AddPosts has made of the posts since the last Commit.
	Posts mention.Batch
	// Serial numbers the batches of one input. If two have the same content, both then reach the fold, which
	// reports the second one's posts as duplicates.
	Serial uint64

	in       *Ingester
	replaced int64
	skipped  int64
}

// NewBatch returns an empty batch.
func (in *Ingester) NewBatch() *Batch { return &Batch{in: in} }

// NewReplacingBatch returns an empty batch for 'ingest --replace'. Each of its posts replaces a stored copy that
// was tagged before the given time. All batches of one input should have the same time.
func (in *Ingester) NewReplacingBatch(at time.Time) *Batch {
	return &Batch{Posts: mention.Batch{KeepUncounted: true}, in: in, replaced: at.UnixNano()}
}

// AddPosts adds posts and deletes to the batch. It calls tag to tag the posts.
func (b *Batch) AddPosts(posts []post.Post, tag mention.TagAll) {
	b.Posts.Add(posts, tag, b.in.Now())
}

// Tally returns what was found among the posts since the last Commit.
func (b *Batch) Tally() mention.Tally { return b.Posts.Tally }

// Skip adds to the status's count of records that could not be taken.
func (b *Batch) Skip(records int) { b.skipped += int64(records) }

// Counted returns how many of the posts since the last Commit have an entity and a date.
func (b *Batch) Counted() int { return len(b.Posts.Records) }

const (
	// A commit has a fixed cost, so Gather joins batches until they about fill one item of the table.
	gatheredPosts = 800
	gatherFor     = 200 * time.Millisecond
)

// Gather merges the following batches of the same input into this one. It stops when the batch is large enough to
// commit, the channel is closed, or a short wait has passed.
func (b *Batch) Gather(following <-chan *Batch) {
	timeout := time.After(gatherFor)
	for len(b.Posts.Records)+len(b.Posts.Uncounted)+len(b.Posts.Retractions) < gatheredPosts {
		select {
		case next, ok := <-following:
			if !ok {
				return
			}
			b.Posts.Merge(&next.Posts)
			b.skipped += next.skipped
		case <-timeout:
			return
		}
	}
}

// Commit empties the batch into the store. If it returns nil the posts are durable. If not, send
// them again, in any batches: none will count twice.
func (b *Batch) Commit(ctx context.Context) error {
	d := b.take()
	if d.Empty() {
		return nil
	}
	partitions, err := b.in.partitionCount(ctx)
	if err != nil {
		return err
	}
	return queue.Put(ctx, b.in.store, d, partitions)
}

// take empties the batch into a delta.
func (b *Batch) take() queue.Delta {
	d := queue.Delta{Retractions: b.Posts.Retractions, Latest: b.Posts.Latest, Models: b.in.Models, Serial: b.Serial, Compact: b.in.Compact}
	for i, r := range d.Retractions {
		if last := calendar.MaxDay.Time(); r.At.After(last) {
			d.Retractions[i].At = last // a later year could be stored, but not read back
		}
	}
	encoded := make([]byte, 0, 320*len(b.Posts.Records))
	d.Posts = make([]queue.Post, 0, len(b.Posts.Records)+len(b.Posts.Uncounted))
	for i := range b.Posts.Records {
		start := len(encoded)
		encoded = b.Posts.Records[i].Append(encoded)
		d.Posts = append(d.Posts, queue.Post{Record: encoded[start:], Text: b.Posts.Texts[i], Replaced: b.replaced})
	}
	for i := range b.Posts.Uncounted {
		r := &b.Posts.Uncounted[i]
		d.Posts = append(d.Posts, queue.Post{Replaced: b.replaced, Uncounted: &queue.Uncounted{
			Source: r.Source, ID: r.ID, Variant: r.Variant, CreatedAt: queue.Millis(r.CreatedAt), EditedAt: queue.Millis(r.EditedAt),
		}})
	}
	if skipped := b.skipped + int64(b.Posts.Future+b.Posts.Oversized); skipped > 0 {
		d.Skips = []queue.Skip{{Key: rand.Uint64(), Records: skipped}}
	}
	b.Posts.Reset()
	b.skipped = 0
	return d
}

// partitionCount reads the store's number of partitions once. A later repartition makes that number out of date,
// which is harmless: a fold reads every partition that was ever in use.
func (in *Ingester) partitionCount(ctx context.Context) (int, error) {
	if known := in.partitions.Load(); known > 0 {
		return int(known), nil
	}
	s, err := settings.Require(ctx, in.store.Table, in.initial)
	if errors.Is(err, schema.ErrOldVersion) {
		return 1, nil // the deltas wait for the fold that migrates the store
	} else if err != nil {
		return 0, err
	}
	in.partitions.Store(int64(s.Partitions))
	return s.Partitions, nil
}
