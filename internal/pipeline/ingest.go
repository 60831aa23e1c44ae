// Package pipeline has the jobs that keep a calendar in a store, the same on a laptop and on Lambda.
//
// An Ingester puts tagged posts in the table as deltas. A Folder moves them to each partition's log
// in the bucket (fold.go), ranks the days that they touch and publishes those (publish.go).
// Partitions in other processes take part through exports (export.go). FitTypes learns event types
// from the logs. Any job may be killed, repeated or run twice at once. docs/architecture.md says why
// that is safe. The package links no taggers.
package pipeline

import (
	"context"
	"math/rand/v2"
	"net/url"
	"sync/atomic"
	"time"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/settings"
	"twical/shared/post"
	"twical/shared/store"
)

const (
	// MaxAhead is how far past the clock a post may be dated.
	MaxAhead = 24 * time.Hour
	// With these limits, any one post fits an item. The readers' own are tighter.
	maxIDBytes   = 4 << 10
	maxTextBytes = 200 << 10
	maxURLBytes  = 8 << 10
)

// Ingester writes deltas. Set its fields before the first batch; it then serves any number of goroutines.
type Ingester struct {
	// Models holds the taggers' versions, for the calendar's status.
	Models map[string]string
	Now    func() time.Time

	table    store.Table
	expected int
	known    atomic.Int64 // the store's partition count, or 0 if it must be read
}

// NewIngester returns an Ingester for a store with so many partitions, or with any number if that is 0.
func NewIngester(table store.Table, partitions int) *Ingester {
	return &Ingester{Now: time.Now, table: table, expected: partitions}
}

// Batch gathers posts until Commit, and can then be used again. It serves one goroutine.
type Batch struct {
	in      *Ingester
	latest  time.Time // that a post may be dated, as of the last look at the clock
	records []mention.Record
	texts   []delta.Text
	news    delta.Delta // all but the posts
	skipped int64
}

// NewBatch returns an empty batch.
func (in *Ingester) NewBatch() *Batch { return &Batch{in: in} }

// Add takes a tagged post, and keeps no reference to the Doc. It refuses a post that is dated more
// than MaxAhead past the clock, or has an id of over 4 KB, and counts that as skipped.
func (b *Batch) Add(d *doc.Doc) (taken bool) {
	p := d.Post
	if p.CreatedAt.After(b.latest) {
		b.latest = b.in.Now().Add(MaxAhead)
	}
	if p.CreatedAt.After(b.latest) || len(p.ID)+len(p.Source) > maxIDBytes || len(p.Text) > maxTextBytes {
		b.Skip(1)
		return false
	}
	if p.CreatedAt.After(b.news.Newest) {
		b.news.Newest = p.CreatedAt.UTC()
	}
	if r, ok := mention.FromDoc(d); ok {
		text := delta.Text{Body: p.Text}
		if len(p.URL) <= maxURLBytes {
			text.URL = p.URL
		}
		b.records, b.texts = append(b.records, r), append(b.texts, text)
	}
	return true
}

// Tally is what AddPosts found among the posts that it was given.
type Tally struct{ Dated, Unsupported, Refused int }

// AddPosts takes posts and deletes, and has tag make a Doc of each post.
func (b *Batch) AddPosts(posts []post.Post, tag func(*post.Post) *doc.Doc) (t Tally) {
	for i := range posts {
		if posts[i].Deleted {
			b.Delete(&posts[i])
			continue
		}
		switch d := tag(&posts[i]); {
		case !b.Add(d):
			t.Refused++
		case !d.Supported:
			t.Unsupported++
		case len(d.Dates) > 0:
			t.Dated++
		}
	}
	return t
}

// Delete takes the notice that a post was deleted, which may come before the post.
func (b *Batch) Delete(p *post.Post) {
	b.news.Deletes = append(b.news.Deletes, mention.KeyOf(p.Source, p.ID))
}

// Skip adds to the status's count of records that could not be taken.
func (b *Batch) Skip(records int) { b.skipped += int64(records) }

// Counted returns how many of the posts since the last Commit have an entity and a date.
func (b *Batch) Counted() int { return len(b.records) }

// Commit empties the batch into the store. If it returns nil the posts are durable. If not, send
// them again, in any batches: none will count twice.
func (b *Batch) Commit(ctx context.Context) error {
	d := b.delta()
	clear(b.records)
	clear(b.texts)
	*b = Batch{in: b.in, records: b.records[:0], texts: b.texts[:0]}
	if d.Empty() {
		return nil
	}
	return b.in.write(ctx, d)
}

func (b *Batch) delta() delta.Delta {
	d := b.news
	d.Posts = make([]delta.Post, len(b.records))
	encoded := make([]byte, 0, 160*len(b.records))
	for i, needsText := range mention.Exemplars(b.records) {
		start := len(encoded)
		encoded = b.records[i].Append(encoded)
		if d.Posts[i] = (delta.Post{Key: b.records[i].Key(), Record: encoded[start:]}); needsText {
			d.Posts[i].Text = b.texts[i]
		}
	}
	if b.skipped > 0 {
		d.Skips = []delta.Skip{{Key: mention.PostKey(rand.Uint64()), Records: b.skipped}}
	}
	models := url.Values{}
	for name, version := range b.in.Models {
		models.Set(name, version)
	}
	d.Models = models.Encode()
	return d
}

// write reads the partition count again after its puts. A repartition changes the count before it
// moves the deltas, so those that were acknowledged under the old count are all moved.
func (in *Ingester) write(ctx context.Context, d delta.Delta) error {
	for partitions := int(in.known.Load()); ; {
		if partitions > 0 {
			if err := putDelta(ctx, in.table, d, partitions); err != nil {
				return err
			}
		}
		s, err := settings.Require(ctx, in.table, in.expected)
		if err != nil {
			in.known.Store(0)
			return err
		}
		if s.Partitions == partitions {
			return nil
		}
		partitions = s.Partitions
		in.known.Store(int64(partitions))
	}
}

func putDelta(ctx context.Context, table store.Table, d delta.Delta, partitions int) error {
	parts, err := d.Split(partitions)
	if err != nil {
		return err
	}
	var items []store.Item
	written := map[store.Key]bool{} // a batch that repeats itself can give the same item twice
	for p, part := range parts {
		if part.Empty() {
			continue
		}
		for _, item := range part.Items(delta.Group(p, partitions)) {
			if !written[item.Key] {
				items, written[item.Key] = append(items, item), true
			}
		}
	}
	return table.Put(ctx, items...)
}
