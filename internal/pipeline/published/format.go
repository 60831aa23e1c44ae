// Package published is the calendar as it stands in the table: how ranked days are written there,
// and the calendar.Reader that answers from them. It links no models.
//
// A day is a head item with its best entries, so that a week is one query; an index item with a row
// for every entry, which filters and searches read; and an immutable item for each entry. Scores
// live in the head and the index alone, so an entry is written again only when its content changes.
package published

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/pipeline/internal/wire"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

const (
	headGroup  = "calendar/head"
	indexGroup = "calendar/index"
	// headDepth is how many entries of each language a head holds.
	headDepth = 10
)

var overviewKey = store.Key{Group: "calendar/overview", Name: "overview"}

func dayKey(group string, date post.Day) store.Key {
	return store.Key{Group: group, Name: date.String()}
}

func entryGroup(date post.Day) string { return "calendar/entry/" + date.String() }

// pointerGroup has an item for each day on which the id has stood.
func pointerGroup(id string) string { return "calendar/id/" + id }

// ticketName starts the names of the entry items that one publish wrote.
func ticketName(ticket int64) string { return fmt.Sprintf("%012d/", ticket) }

// head is a day's best entries, without the hidden ones.
type head struct {
	date    post.Day
	depth   int // for each language; -1 when these are all the day's entries
	entries []calendar.Entry
}

// index lists a day's entries by descending score.
type index struct {
	date    post.Day
	ticket  int64
	support int64  // see Draft
	hiding  uint64 // the Hiding.Stamp that the rows follow
	rows    []row
}

// row is an entry, as far as a filter looks at it.
type row struct {
	id, entity, label, lang string
	related                 []string // without the hidden ones
	authors                 int
	score                   float64
	hidden                  int // 1 if the entry is hidden

	ticket int64  // of the publish that wrote its item
	sum    uint64 // of its content, but for the score and the texts
	merged []byte // a hash of each id that was merged into it
}

func (r *row) name() string { return ticketName(r.ticket) + r.id }

func (r *row) key(date post.Day) store.Key { return store.Key{Group: entryGroup(date), Name: r.name()} }

// idHashBytes makes a false match between two ids of a day one in millions.
const idHashBytes = 6

func appendIDHash(hashes []byte, id string) []byte {
	return binary.LittleEndian.AppendUint64(hashes, xxh3.HashString(id))[:len(hashes)+idHashBytes]
}

func (r *row) mayHaveMerged(id string) bool {
	return bytes.Contains(r.merged, appendIDHash(make([]byte, 0, 8), id))
}

// Overview is what is published about the calendar as a whole.
type Overview struct {
	Posts, Skipped    int64
	Newest, Published time.Time
	Models            map[string]string
	Types             []calendar.Type
	Partitions        int
	FirstDay, LastDay *post.Day
}

func (h *head) code(c *wire.Codec) {
	wire.Int(c, &h.date)
	wire.Int(c, &h.depth)
	wire.List(c, &h.entries, codeEntry)
}

func (x *index) code(c *wire.Codec) {
	wire.Int(c, &x.date)
	wire.Int(c, &x.ticket)
	wire.Int(c, &x.support)
	wire.Hash(c, &x.hiding)
	wire.List(c, &x.rows, func(c *wire.Codec, r *row) {
		codeStrings(c, &r.id, &r.entity, &r.label, &r.lang)
		wire.List(c, &r.related, wire.String)
		wire.Int(c, &r.authors)
		wire.Float(c, &r.score)
		wire.Int(c, &r.hidden)
		wire.Int(c, &r.ticket)
		wire.Hash(c, &r.sum)
		wire.Bytes(c, &r.merged)
	})
}

func codeStrings(c *wire.Codec, all ...*string) {
	for _, s := range all {
		wire.String(c, s)
	}
}

func codeEntry(c *wire.Codec, e *calendar.Entry) {
	codeStrings(c, &e.ID, &e.Entity, &e.Phrase, &e.Type, &e.Lang)
	wire.Float(c, &e.TypeProbability)
	wire.Float(c, &e.Score)
	wire.Int(c, &e.Posts)
	wire.Int(c, &e.Authors)
	var until []post.Day
	if e.Until != nil {
		until = append(until, *e.Until)
	}
	if wire.List(c, &until, wire.Int); c.Reading() && len(until) > 0 {
		e.Until = &until[0]
	}
	wire.List(c, &e.Related, wire.String)
	wire.List(c, &e.Evidence, func(c *wire.Codec, e *calendar.Evidence) {
		codeStrings(c, &e.ID, &e.Source, &e.URL, &e.Text)
		wire.Time(c, &e.CreatedAt)
	})
}

func codeDetail(d *calendar.Detail) func(*wire.Codec) {
	return func(c *wire.Codec) {
		codeEntry(c, &d.Entry)
		wire.Int(c, &d.Date)
		wire.List(c, &d.Phrases, func(c *wire.Codec, p *calendar.PhraseCount) {
			wire.String(c, &p.Phrase)
			wire.Int(c, &p.Posts)
		})
		wire.List(c, &d.Mentions, func(c *wire.Codec, m *calendar.DayCount) {
			wire.Int(c, &m.Date)
			wire.Int(c, &m.Posts)
		})
		wire.List(c, &d.MergedIDs, wire.String)
	}
}

func decode(item store.Item, kind wire.Kind, code func(*wire.Codec)) error {
	return wire.AboutItem(item.Key, wire.Decode(kind, item.Value, code))
}
