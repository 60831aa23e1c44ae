// Package oneshot makes a calendar from one pass over some posts, with the counting and ranking
// that the stores use. It files the records by day, on disk if they are many, and then goes through
// the days in order, a few at a time.
package oneshot

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/shared/calendar"
	"twical/shared/post"
)

// memoryBytes is how much a Builder holds of texts, and again of records, before it uses a temporary file.
const memoryBytes = 16 << 20

// Builder counts batches. It is not safe for concurrent use.
//
// If its temporary file fails, its results are incomplete, and Close returns the error.
type Builder struct {
	// Duplicates is how many posts with an entity and a date had been seen before, and did not count again.
	Duplicates int

	files       dayFiles
	seen        keySet
	aliases     map[[2]string]string // the id of each duplicate that has an alias, by source and alias
	hasAliases  bool                 // some filed record has one
	retractions mention.Retractions
	latest      mention.Latest
	// unquotable holds the posts that came again as ones that may not be quoted, and unquotableIDs the ids of
	// all posts that ever came so. Their retweets may not be quoted either.
	unquotable, unquotableIDs map[mention.PostKey]bool
	roundPosts                int // maxRoundPosts, but for tests
	cores                     int

	posts   int64 // those not taken back, as of the last applyRetractions
	applied bool  // no batch has come since

	failing sync.Mutex // days are counted on several cores
	err     error
}

// New returns a Builder that has counted nothing. Close it after use.
func New() *Builder {
	return &Builder{
		files:         dayFiles{spool: spool{limit: memoryBytes}, days: map[count.Day]*dayFile{}},
		roundPosts:    maxRoundPosts,
		cores:         min(runtime.GOMAXPROCS(0), maxCores),
		unquotable:    map[mention.PostKey]bool{},
		unquotableIDs: map[mention.PostKey]bool{},
		aliases:       map[[2]string]string{},
	}
}

// NewBatch tags posts, and returns their batch.
func NewBatch(posts []post.Post, tag mention.TagAll) *mention.Batch {
	batch := spareBatches.Get().(*mention.Batch)
	batch.Add(posts, tag, time.Now())
	return batch
}

var spareBatches = sync.Pool{New: func() any { return new(mention.Batch) }}

// Recycle lets NewBatch use a batch's memory again.
func Recycle(batch *mention.Batch) {
	batch.Reset()
	spareBatches.Put(batch)
}

// Count adds a batch. A delete may come before its post or after it, in any batch.
func (b *Builder) Count(batch *mention.Batch) error {
	b.applied = false
	b.latest.Merge(batch.Latest)
	for _, retraction := range batch.Retractions {
		b.retractions.Add(retraction)
	}
	for i := 0; i < len(batch.Records) && b.err == nil; i++ {
		r := &batch.Records[i]
		if r.Unquotable {
			b.unquotableIDs[r.IDKey()] = true
		}
		if !b.seen.add(r.Key()) {
			if b.Duplicates++; r.Unquotable {
				b.unquotable[r.Key()] = true
			}
			if r.Alias != "" {
				b.aliases[[2]string{strings.Clone(r.Source), strings.Clone(r.Alias)}] = strings.Clone(r.ID)
			}
			continue
		}
		b.hasAliases = b.hasAliases || r.Alias != ""
		b.err = b.files.add(r, batch.Texts[i])
	}
	return b.err
}

// applyRetractions works out how many records are left, in all and on each day.
func (b *Builder) applyRetractions() {
	if b.applied {
		return
	}
	b.applied, b.posts = true, b.seen.size
	if b.retractions.Empty() {
		return
	}
	// A post that came from two servers has two aliases, and its record keeps only the first.
	for alias, id := range b.aliases {
		if b.retractions.Deletes(alias[0], alias[1]) {
			b.retractions.Add(mention.AllVersions(alias[0], id))
		}
	}
	if b.retractions.ClosesAccounts() || b.hasAliases {
		b.retractByID()
	}
	var viewed mention.Record
	for day, file := range b.files.days {
		file.levels = count.Levels{}
		b.fail(b.files.each(day, func(it item) {
			if r := b.view(&viewed, it); !b.retractions.Voids(r) {
				file.levels[count.LevelOf(it.key)]++
			} else if r.Dates[0].Day == day.Date {
				b.posts--
			}
		}))
	}
}

// retractByID retracts by their ids the posts that go by their account or their alias, so that
// their retweets go too.
func (b *Builder) retractByID() {
	var viewed mention.Record
	for day := range b.files.days {
		b.fail(b.files.each(day, func(it item) {
			if r := b.view(&viewed, it); r.Variant == 0 && b.retractions.Closed(r) {
				b.retractions.Add(mention.Retraction{Source: r.Source, ID: r.ID})
			} else if b.retractions.Deletes(r.Source, r.Alias) {
				b.retractions.Add(mention.AllVersions(r.Source, r.ID))
			}
		}))
	}
}

// view decodes an item into r, which is valid for as long as the item is.
func (b *Builder) view(r *mention.Record, it item) *mention.Record {
	_, err := r.View(it.encoded)
	b.fail(err)
	return r
}

func (b *Builder) fail(err error) {
	if err != nil {
		b.failing.Lock()
		defer b.failing.Unlock()
		b.err = cmp.Or(b.err, err)
	}
}

// Status returns the number of posts that count, and the times of the newest, counted or not.
func (b *Builder) Status() calendar.Status {
	b.applyRetractions()
	latest := b.latest.Without(b.retractions.VoidsStamp)
	return calendar.Status{Posts: b.posts, NewestPost: latest.Newest(), Anchor: latest.Anchor()}
}

// Days returns every day that a post that counts refers to, in order.
func (b *Builder) Days() []count.Day {
	b.applyRetractions()
	days := slices.SortedFunc(maps.Keys(b.files.days), count.Day.Compare)
	return slices.DeleteFunc(days, func(day count.Day) bool { return b.files.days[day].levels == count.Levels{} })
}

// Close removes the temporary file, if there is one, and returns the first error in using it.
func (b *Builder) Close() error { return cmp.Or(b.err, b.files.spool.close()) }
