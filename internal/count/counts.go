// Package count keeps one partition's counts of entities with dates, and shortlists each day's
// strongest pairs for the ranker. No result depends on the order in which records are added.
//
// The state is a few flat tables without pointers, linked by index. A post is packed into bytes,
// and has a row for each of its entities with each of its dates; a pair chains its rows; an entity
// chains its spellings. Adding a post appends to them. Whatever depends on all of a pair's posts is
// worked out when it is next asked for.
package count

import (
	"cmp"
	"math"
	"math/bits"
	"strings"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/shared/post"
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

// Counts is the state of one partition. It is not safe for concurrent use.
type Counts struct {
	partition, partitions int

	texts     texts
	posts     packedPosts
	rows      table[row]
	pairs     keyed[pair]     // by entity and date
	entities  keyed[entity]   // by language and key
	spellings keyed[spelling] // by entity and text
	days      map[Day]*dayState

	stale     []index // pairs with posts that are not weighed yet
	touched   map[Day]bool
	summaries map[index]Candidate // of large pairs, until they get another post

	adding []pendingRow
	summariser
}

// row is one post's mention of a pair.
type row struct {
	post    postAddress
	next    index
	entity  uint8 // among the post's
	kind    doc.DateKind
	tie     tie
	inRange bool
}

type pendingRow struct {
	row
	pair index
}

type pair struct {
	lastRow       index
	posts         uint32
	voices, owned coarse // of all its posts, and of those that add to the day's total through it
	// A key in the evidence pool, or in the sample, starts with a byte no higher than these.
	poolCeiling, sampleCeiling uint8
	stale                      bool
	listed                     bool // in its day's pairs
}

type entity struct {
	voices       Weight
	lastSpelling index
	roles        [mention.Roles]uint32
}

type spelling struct {
	next  index
	posts uint32
}

type dayState struct {
	pairs  []index // those that may be shortlisted
	voices Weight
}

// New returns empty counts for one of several partitions. New(0, 1) counts everything.
func New(partition, partitions int) *Counts {
	return &Counts{
		partition: partition, partitions: partitions,
		days: map[Day]*dayState{}, touched: map[Day]bool{}, summaries: map[index]Candidate{},
	}
}

// Add counts a record's entities that belong to this partition, and keeps no reference to it.
// The caller sees to it that a post is added once. Unless Add returns true, the post will never
// be evidence, and its text is not needed.
func (c *Counts) Add(r *mention.Record) (pooled bool) {
	var keys [mention.MaxEntities]textID
	lang, key, sampled := c.texts.intern(r.Lang), r.Key(), false
	c.adding = c.adding[:0]
	for i, e := range r.Entities {
		keys[i] = c.texts.intern(e.Key)
		if mention.PartitionOf(e.Key, c.partitions) != c.partition {
			continue
		}
		entity := c.countEntity(lang, keys[i], e)
		for _, d := range r.Dates {
			at, p := c.pairs.put(uint32(entity), uint32(d.Day))
			if p.posts == 0 {
				p.poolCeiling, p.sampleCeiling = math.MaxUint8, math.MaxUint8
			}
			pooled, sampled = pooled || firstByte(key) <= p.poolCeiling, sampled || firstByte(key) <= p.sampleCeiling
			c.adding = append(c.adding, pendingRow{row{entity: uint8(i), kind: d.Kind, tie: tieOf(r, e, d), inRange: d.InRange}, at})
		}
	}
	address := c.posts.add(r, keys[:], &c.texts, sampled)
	for _, pending := range c.adding {
		pending.post = address
		c.addRow(pending.pair, pending.row)
	}
	return pooled
}

func firstByte(key mention.PostKey) uint8 { return uint8(key >> 56) }

func (c *Counts) countEntity(lang, key textID, named mention.Entity) index {
	at, e := c.entities.put(uint32(lang), uint32(key))
	e.roles[named.Role]++
	spelled, s := c.spellings.put(uint32(at), uint32(c.texts.intern(named.Text)))
	if s.posts++; s.posts == 1 {
		s.next, e.lastSpelling = e.lastSpelling, spelled
	}
	return at
}

func (c *Counts) addRow(at index, r row) {
	p := c.pairs.at(at)
	r.next, p.lastRow = p.lastRow, c.rows.next()
	c.rows.add(r)
	if p.posts++; !p.listed && (p.posts >= MinPosts || r.tie == announces) {
		p.listed = true
		day := c.day(c.dayOf(at))
		day.pairs = append(day.pairs, at)
	}
	if !p.stale {
		p.stale, c.stale = true, append(c.stale, at)
	}
	// Lowering the ceilings only when the posts have doubled costs each post a constant.
	if p.posts >= mention.EvidencePool && bits.OnesCount32(p.posts) == 1 {
		lowest := c.lowestKeys(c.rowsOf(p))
		p.poolCeiling = firstByte(lowest[mention.EvidencePool-1].key)
		if len(lowest) == SamplePosts {
			p.sampleCeiling = firstByte(lowest[SamplePosts-1].key)
		}
	}
}

func (c *Counts) day(d Day) *dayState {
	state := c.days[d]
	if state == nil {
		state = &dayState{}
		c.days[d] = state
	}
	return state
}

// partsOf returns a pair's entity and date.
func (c *Counts) partsOf(pair index) (entity index, date post.Day) {
	e, d := c.pairs.key(pair)
	return index(e), post.Day(d)
}

// nameOf returns an entity's language and key.
func (c *Counts) nameOf(entity index) (lang, key string) {
	l, k := c.entities.key(entity)
	return c.texts.get(textID(l)), c.texts.get(textID(k))
}

func (c *Counts) dayOf(pair index) Day {
	entity, date := c.partsOf(pair)
	lang, _ := c.nameOf(entity)
	return Day{lang, date}
}

func (c *Counts) supportOf(entity index, date post.Day) Support {
	at := c.pairs.find(uint32(entity), uint32(date))
	if at == 0 {
		return Support{}
	}
	return Support{int(c.pairs.at(at).posts), c.pairs.at(at).voices.weight()}
}
