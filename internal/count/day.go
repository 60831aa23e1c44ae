// Package count counts how often each entity is named with a day, and shortlists the day's
// strongest pairs for the ranker. docs/counting.md describes the method.
//
// A day is counted from the records that name it, and from nothing else. What the ranker needs to
// know of other days comes from their Summaries, within Window days. So a post is taken back by
// counting its days again without it, and no result depends on the order of the records.
package count

import (
	"cmp"
	"slices"
	"strings"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

const (
	// Window is how many days before and after a day are used to learn how often an entity is usually named.
	Window = 28
	// Reach is how many days away a pair can bear on the ranking of another.
	Reach = 21
	// Week is how many days each way a Candidate knows its entity's counts day by day.
	Week = 7
)

// Day is a day of one language's calendar.
type Day struct {
	Lang string
	Date post.Day
}

// Compare orders days by language, then by date.
func (d Day) Compare(o Day) int {
	return cmp.Or(strings.Compare(d.Lang, o.Lang), cmp.Compare(d.Date, o.Date))
}

// Around returns, in order, a day and those up to reach days before and after it.
func Around(day Day, reach post.Day) []Day {
	days := make([]Day, 0, 2*reach+1)
	for gap := -reach; gap <= reach; gap++ {
		days = append(days, Day{day.Lang, day.Date + gap})
	}
	return days
}

// WithinReach returns, in order, the days that bear on the ranking of the given ones.
func WithinReach(days []Day) []Day {
	var all []Day
	for _, day := range slices.SortedFunc(slices.Values(days), Day.Compare) {
		for _, near := range Around(day, Reach) {
			if len(all) == 0 || all[len(all)-1].Compare(near) < 0 {
				all = append(all, near)
			}
		}
	}
	return all
}

// DayCounts holds the records that name one day. It is not safe for concurrent use.
type DayCounts struct {
	day   Day
	level int // see SetLevel

	posts []countedPost
	pairs []*pair
	byKey map[string]*pair
	spare []pairBlock
	page  []byte // where the next record's encoding goes

	mentions int64
	weighed  bool
	voices   Weight // n(d)

	scratch mention.Record
	encoded []byte
}

// countedPost is a record's encoding, with the parts that weighing needs.
type countedPost struct {
	encoded []byte
	key     mention.PostKey
	mention.Fingerprint
	createdAt                int64 // in Unix milliseconds
	written                  post.Day
	retweet, bot, unquotable bool
	isList                   bool  // see maxPairsOfPost
	authorsPairs             int32 // how many entities its author names with this day; 0 for an unknown author
}

// pair is one entity with the day.
type pair struct {
	key       string
	rows      []row
	spellings tallier
	voices    Weight
}

// row is one post's mention of a pair.
type row struct {
	post         int32
	entity, date uint8 // their indexes in the record
	role         mention.Role
	kind         doc.DateKind
	status       doc.Status
	sense        doc.Sense
	tie          tie
	inRange      bool
	inCard       bool
	first        bool // its entity has the post's smallest key, and adds the post to n(d)

	crowd  uint32 // the size of the largest group of the pair's posts with its author or its text
	weight Weight
}

// NewDay returns the empty counts of a day.
func NewDay(day Day) *DayCounts { return &DayCounts{day: day, byKey: map[string]*pair{}} }

// Add counts a record if it names this day, and keeps no reference to it.
// The caller sees to it that a post is added once.
func (c *DayCounts) Add(r *mention.Record) {
	c.encoded = r.Append(c.encoded[:0])
	_ = c.AddEncoded(c.encoded) // only a record without an entity or a date fails, and it names no pair
}

// AddEncoded is Add for the bytes that Record.Append wrote.
func (c *DayCounts) AddEncoded(encoded []byte) error {
	encoded = c.keep(encoded)
	r := &c.scratch
	if _, err := r.View(encoded); err != nil {
		return err
	}
	date := slices.IndexFunc(r.Dates, func(d mention.Date) bool { return d.Day == c.day.Date })
	if date < 0 || r.Lang != c.day.Lang {
		return nil
	}
	d := &r.Dates[date]
	for i := range r.Entities {
		e := &r.Entities[i]
		p := c.byKey[e.Key]
		if p == nil {
			p = c.newPair(e.Key)
			c.byKey[e.Key], c.pairs = p, append(c.pairs, p)
		}
		p.spellings.add(e.Text, Support{1, Voice})
		p.rows = append(p.rows, row{
			post: int32(len(c.posts)), entity: uint8(i), date: uint8(date), role: e.Role,
			kind: d.Kind, status: d.Status, sense: d.Sense, tie: tieOf(r, e, d), inRange: d.InRange, inCard: d.InCard,
			first: !slices.ContainsFunc(r.Entities, func(o mention.Entity) bool { return o.Key < e.Key }),
		})
	}
	if len(c.posts) == cap(c.posts) { // append grows a long slice by only a quarter, which copies it too often
		c.posts = slices.Grow(c.posts, len(c.posts))
	}
	c.posts = append(c.posts, countedPost{
		encoded: encoded, key: r.Key(), Fingerprint: r.Fingerprint(), createdAt: r.CreatedAt.UnixMilli(), written: r.Written,
		isList: isList(r), retweet: r.Retweet, bot: r.Bot, unquotable: r.Unquotable,
	})
	c.mentions, c.weighed = c.mentions+int64(len(r.Entities)), false
	return nil
}

// newPair takes a pair from a block, with room for one row and one spelling, which is all that most need.
func (c *DayCounts) newPair(key string) *pair {
	if len(c.spare) == 0 {
		c.spare = make([]pairBlock, min(4+len(c.pairs)/4, 256))
	}
	b := &c.spare[0]
	b.pair, c.spare = pair{key: key, rows: b.row[:0], spellings: tallier{tallies: b.spelling[:0]}}, c.spare[1:]
	return &b.pair
}

type pairBlock struct {
	pair     pair
	row      [1]row
	spelling [1]Tally
}

// Size returns how many posts were added, and how many entities they have in all, scaled up if they are a sample.
func (c *DayCounts) Size() (posts, mentions int64) {
	return int64(len(c.posts)) << c.level, c.mentions << c.level
}

// keep copies bytes to a page that never changes again, so that strings can point into it.
func (c *DayCounts) keep(b []byte) []byte {
	const largestPage = 1 << 18
	if len(b) > cap(c.page)-len(c.page) {
		c.page = make([]byte, 0, max(min(2*cap(c.page), largestPage), 4*len(b)))
	}
	c.page = append(c.page, b...)
	return c.page[len(c.page)-len(b):]
}

// view returns a row's record, which is valid until the next call.
func (c *DayCounts) view(r *row) *mention.Record {
	_, _ = c.scratch.View(c.posts[r.post].encoded) // AddEncoded has checked it
	return &c.scratch
}
