// Package oneshot makes a calendar in memory from one pass over some posts, with the counting and
// ranking that the stores use.
package oneshot

import (
	"encoding/binary"
	"time"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/internal/rank"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Batch holds what a Builder needs of some posts. Batches can be made on several goroutines.
type Batch struct {
	// Dated is how many of the posts have a date, and Unsupported how many are in a language
	// without models.
	Dated, Unsupported int

	records []mention.Record
	texts   [][2]string // each record's text and URL
	deletes []mention.PostKey
	newest  time.Time
}

// NewBatch tags posts and keeps those with an entity and a date. A delete among them may come
// before its post or after it, in any batch.
func NewBatch(posts []post.Post, tag func(*post.Post) *doc.Doc) *Batch {
	b := &Batch{}
	for i := range posts {
		p := &posts[i]
		if p.Deleted {
			b.deletes = append(b.deletes, mention.KeyOf(p.Source, p.ID))
			continue
		}
		if p.CreatedAt.After(b.newest) {
			b.newest = p.CreatedAt
		}
		d := tag(p)
		if !d.Supported {
			b.Unsupported++
		} else if len(d.Dates) > 0 {
			b.Dated++
		}
		if r, ok := mention.FromDoc(d); ok {
			b.records, b.texts = append(b.records, r), append(b.texts, [2]string{p.Text, p.URL})
		}
	}
	return b
}

// Builder counts batches. It is not safe for concurrent use.
type Builder struct {
	counts  *count.Counts
	seen    map[mention.PostKey]textPlace
	deleted map[mention.PostKey]bool
	pages   [][]byte
	newest  time.Time
}

// textPlace is where a post's text and URL are kept. Page 0 means that they are not.
type textPlace struct{ page, start uint32 }

const pageBytes = 1 << 18

// New returns a Builder that has counted nothing.
func New() *Builder {
	return &Builder{
		counts: count.New(0, 1), seen: map[mention.PostKey]textPlace{}, deleted: map[mention.PostKey]bool{},
		pages: [][]byte{nil},
	}
}

// Count adds a batch. A post that it has seen before does not count again.
func (b *Builder) Count(batch *Batch) {
	if batch.newest.After(b.newest) {
		b.newest = batch.newest
	}
	for _, key := range batch.deletes {
		b.deleted[key] = true
	}
	for i := range batch.records {
		key := batch.records[i].Key()
		if _, ok := b.seen[key]; ok {
			continue
		}
		var place textPlace
		if b.counts.Add(&batch.records[i]) {
			place = b.keep(batch.texts[i][0], batch.texts[i][1])
		}
		b.seen[key] = place
	}
}

// keep packs a text and a URL after their lengths, so that millions cost the collector nothing.
func (b *Builder) keep(text, url string) textPlace {
	size, last := 8+len(text)+len(url), len(b.pages)-1
	if cap(b.pages[last])-len(b.pages[last]) < size {
		b.pages, last = append(b.pages, make([]byte, 0, max(pageBytes, size))), last+1
	}
	place := textPlace{uint32(last), uint32(len(b.pages[last]))}
	page := binary.LittleEndian.AppendUint32(b.pages[last], uint32(len(text)))
	page = binary.LittleEndian.AppendUint32(page, uint32(len(url)))
	b.pages[last] = append(append(page, text...), url...)
	return place
}

func (b *Builder) lookup(key mention.PostKey) (text, url string, ok bool) {
	place := b.seen[key]
	if place.page == 0 || b.deleted[key] {
		return "", "", false
	}
	kept := b.pages[place.page][place.start:]
	textBytes, urlBytes := binary.LittleEndian.Uint32(kept), binary.LittleEndian.Uint32(kept[4:])
	return string(kept[8:][:textBytes]), string(kept[8+textBytes:][:urlBytes]), true
}

// Status returns the number of posts counted, and the time of the newest post, counted or not.
func (b *Builder) Status() calendar.Status {
	return calendar.Status{Posts: int64(len(b.seen)), NewestPost: b.newest}
}

// Days returns every day that a counted post refers to, in order.
func (b *Builder) Days() []count.Day { return b.counts.Days() }

// Rank returns the entries of the given days, with their evidence.
func (b *Builder) Rank(days []count.Day, o rank.Options) []calendar.Detail {
	details := rank.Partitions([]*count.Counts{b.counts}, days, o)
	for i := range details {
		rank.FillEvidence(&details[i], b.lookup)
	}
	return details
}
