// Package crowd invents counted posts without tagging any, so that a benchmark can build a long history.
package crowd

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"twical/internal/keyword"
	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// CountedShare is the share of the public streams' posts that have an entity and a date.
const CountedShare = 0.127

// Crowd invents posts in which a few entities are very common and most are rare. Most posts are about days close
// to when they were written, and a third are about a day on which their entity has an event.
type Crowd struct {
	*rand.Rand
	seed     uint64
	entities *rand.Zipf
	words    []word // a sample of the language, to draw from

	history History
	recent  []string // ids
	posts   int
}

type word struct {
	text string
	hash keyword.Hash
}

// New returns a Crowd. Equal seeds give equal posts.
func New(seed uint64) *Crowd {
	r := rand.New(rand.NewPCG(seed, 2))
	c := &Crowd{Rand: r, seed: seed, entities: rand.NewZipf(r, 1.2, 50, 5_000_000), words: make([]word, 1<<15)}
	vocabulary := rand.NewZipf(r, 1.2, 5, 20_000)
	for i := range c.words {
		n := vocabulary.Uint64()
		c.words[i] = word{syllables(n), keyword.Hash(n * 2654435761)}
	}
	return c
}

func (c *Crowd) word() word { return c.words[c.IntN(len(c.words))] }

func syllables(n uint64) string {
	var word []byte
	for n += 80; n > 0; n /= 80 {
		word = append(word, "bdfghjklmnprstvz"[n%16], "aeiou"[n%80/16])
	}
	return string(word)
}

// idAt returns an id such as X gives: the time, and then 22 more bits.
func idAt(at time.Time, seed uint64) string {
	const epoch = 1288834974657
	return strconv.FormatInt((at.UnixMilli()-epoch)<<22|int64((uint64(at.UnixNano())+seed)*0x9E3779B97F4A7C15>>42), 10)
}

func (c *Crowd) dayFor(entity uint64, written post.Day) post.Day {
	switch n := c.IntN(100); {
	case n < 30:
		return written + 20 - (written+post.Day(entity))%28
	case n < 65:
		return written
	case n < 80:
		return written + 1
	case n < 97:
		return written + post.Day(c.NormFloat64()*4)
	}
	return written + post.Day(c.NormFloat64()*90)
}

// Add adds a post that was written at a given time.
func (c *Crowd) Add(b *mention.Batch, at time.Time) {
	entity := c.entities.Uint64()
	c.add(b, at, entity, c.dayFor(entity, post.DayOf(at)))
}

// AddAbout is Add for a post about a given day.
func (c *Crowd) AddAbout(b *mention.Batch, at time.Time, day post.Day) {
	c.add(b, at, c.entities.Uint64(), day)
}

func (c *Crowd) add(b *mention.Batch, at time.Time, entity uint64, day post.Day) {
	r := mention.Record{Source: post.SourceX, ID: idAt(at, c.seed), CreatedAt: at, Written: post.DayOf(at), Lang: "en"}
	r.Author = mention.AuthorOf(r.Source, syllables(c.Uint64N(5_000_000)))
	for i := range r.Signature {
		r.Signature[i] = c.Uint32()
	}
	for i := range uint8(1 + c.IntN(2)) {
		key := syllables(entity + uint64(i)*(1+c.entities.Uint64()))
		r.Entities = append(r.Entities, mention.Entity{Key: key, Text: strings.ToUpper(key[:1]) + key[1:], Span: mention.Span{First: 4 * i, End: 4*i + 1}})
	}
	r.Phrases = []mention.Phrase{{Key: c.word().text, Span: mention.Span{First: 1, End: 2}}}
	r.Dates = []mention.Date{{Day: day, Kind: doc.DateKind(c.IntN(3)), Span: mention.Span{First: 7, End: 8}}}
	var text strings.Builder
	text.Grow(200)
	text.WriteString(r.Entities[0].Text)
	r.Keywords = make([]keyword.Hash, 6)
	for i := range 24 {
		w := c.word()
		if text.WriteString(" " + w.text); i < len(r.Keywords) {
			r.Keywords[i] = w.hash
		}
	}
	b.Records, b.Texts = append(b.Records, r), append(b.Texts, mention.Text{Body: text.String()})
	b.Latest.Add(mention.Stamp{At: at, Post: r.Key()})
	c.remember(r.ID)
}

const remembered = 100_000

func (c *Crowd) remember(id string) {
	if len(c.recent) < remembered {
		c.recent = append(c.recent, id)
	}
	c.recent[c.posts%remembered] = id
	c.posts++
}
