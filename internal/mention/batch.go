package mention

import (
	"iter"
	"slices"
	"time"

	"twical/internal/nlp/doc"
	"twical/shared/post"
)

const (
	// MaxAhead is how far past the clock a post may be dated.
	MaxAhead = 24 * time.Hour
	// With these limits, any one post fits an item of a store. The readers' own limits are tighter.
	maxIDBytes   = 4 << 10
	maxTextBytes = 200 << 10
	maxURLBytes  = 8 << 10
)

// Batch is all that a calendar, in memory or in a store, needs of some posts.
// Several goroutines can each fill one. The zero value is empty.
type Batch struct {
	Records     []Record
	Texts       []Text // one for each record
	Retractions []Retraction
	Latest      Latest // of all the posts, counted or not
	Tally

	// Uncounted holds the posts that gave no record, with only their id, variant and times set.
	// It is filled if KeepUncounted is set, for a store that replaces what it had of them.
	Uncounted     []Record
	KeepUncounted bool
}

// Text is what evidence shows of a post. It is empty for a post that may not be quoted.
type Text struct {
	Body string `cbor:"1,keyasint,omitempty"`
	URL  string `cbor:"2,keyasint,omitempty"`
}

// Tally says what was found among a batch's posts.
type Tally struct {
	Dated       int // they have a date, with or without an entity
	Unsupported int // their language has no models
	Future      int // skipped, since they are dated more than MaxAhead past the clock
	Oversized   int // skipped, since their id or text is too long to store
}

// Count counts a tagged post.
func (t *Tally) Count(d *doc.Doc) {
	if !d.Supported {
		t.Unsupported++
	} else if len(d.Dates) > 0 {
		t.Dated++
	}
}

// TagAll makes a Doc of each post, and visits it. The posts that have a date keep their order.
type TagAll func(posts iter.Seq[*post.Post], visit func(*doc.Doc))

// OneByOne returns the TagAll that calls tag for each post.
func OneByOne(tag func(*post.Post) *doc.Doc) TagAll {
	return func(posts iter.Seq[*post.Post], visit func(*doc.Doc)) {
		for p := range posts {
			visit(tag(p))
		}
	}
}

// Add takes posts and notices of deletion, and has each post tagged. It keeps no reference to a Doc.
func (b *Batch) Add(posts []post.Post, tag TagAll, now time.Time) {
	limit := now.Add(MaxAhead)
	tag(func(yield func(*post.Post) bool) {
		for i := range posts {
			switch p := &posts[i]; {
			case p.Deleted:
				b.Retractions = AppendRetractions(b.Retractions, p)
			case p.CreatedAt.After(limit):
				b.Future++
			case isOversized(p):
				b.Oversized++
			default:
				if b.Retractions = AppendRetractions(b.Retractions, p); !yield(p) {
					return
				}
			}
		}
	}, b.addTagged)
	// Most input runs forward in time, so going backward finds the newest posts first.
	for i := range slices.Backward(posts) {
		if p := &posts[i]; b.Latest.mayTake(p.CreatedAt) && !p.Deleted && !p.CreatedAt.After(limit) && !isOversized(p) {
			b.Latest.Add(stampOf(p))
		}
	}
}

func isOversized(p *post.Post) bool {
	return len(p.ID)+len(p.Source) > maxIDBytes || len(p.Text) > maxTextBytes
}

func (b *Batch) addTagged(d *doc.Doc) {
	b.Count(d)
	if len(d.Dates) > 0 && b.addRecord(d) {
		return
	}
	if p := d.Post; b.KeepUncounted {
		b.Uncounted = append(b.Uncounted, Record{Source: p.Source, ID: p.ID, Variant: p.Variant, CreatedAt: p.CreatedAt, EditedAt: p.EditedAt.UTC()})
	}
}

func (b *Batch) addRecord(d *doc.Doc) (counts bool) {
	records := slices.Grow(b.Records, 1)[:len(b.Records)+1]
	r := &records[len(b.Records)] // one from before a Reset, whose memory serves again
	if b.Records = records[:len(b.Records)]; !r.fill(d) {
		return false
	}
	var text Text
	if !r.Unquotable {
		if text.Body = d.Post.Text; len(d.Post.URL) <= maxURLBytes {
			text.URL = d.Post.URL
		}
	}
	b.Records, b.Texts = records, append(b.Texts, text)
	return true
}

// Merge adds the content of a batch of later posts, which must not be used again.
func (b *Batch) Merge(later *Batch) {
	b.Records, b.Texts = append(b.Records, later.Records...), append(b.Texts, later.Texts...)
	b.Retractions, b.Uncounted = append(b.Retractions, later.Retractions...), append(b.Uncounted, later.Uncounted...)
	b.Latest.Merge(later.Latest)
	b.Dated += later.Dated
	b.Unsupported += later.Unsupported
	b.Future += later.Future
	b.Oversized += later.Oversized
}

// Reset empties the batch. The next posts' records take the memory of the present ones, which must not be used again.
func (b *Batch) Reset() {
	clear(b.Texts)
	*b = Batch{Records: b.Records[:0], Texts: b.Texts[:0], KeepUncounted: b.KeepUncounted}
}
