// Package queue is where posts wait between ingest and fold.
//
// A delta is an item in the table. The table bills each kilobyte when it is written and again when
// it is deleted, so the texts of a large delta go to the bucket, as an object of the same name.
// The item is written first. Texts are therefore never older than their delta, and a fold that
// finds texts without one knows that their posts are already folded.
package queue

import (
	"cmp"
	"encoding/hex"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/mention"
	"twical/internal/schema"
	"twical/shared/store"
)

const (
	kindDelta schema.Kind = 'd'
	kindTexts schema.Kind = 'x'
)

// Delta is what some input adds to a store. Folding it twice is the same as folding it once.
type Delta struct {
	Posts       []Post
	Retractions []mention.Retraction
	Skips       []Skip
	Latest      mention.Latest
	Models      map[string]string // the taggers' versions
	// Serial keeps equal deltas apart in the queue, so that the fold counts their posts as duplicates.
	Serial uint64
	// Compact asks for the smallest items, at some cost in time.
	Compact bool
}

// Post is a tagged post. The same post may come again with other tags or dates, as under another --tz; each such
// copy is called a reading.
type Post struct {
	// Record is an encoded mention.Record. It is empty for a post that no longer counts.
	Record []byte
	// Uncounted names the post that has no Record.
	Uncounted *Uncounted
	Text      mention.Text
	// Replaced is the start time of the 'ingest --replace' that made this reading, in Unix nanoseconds, or else 0.
	// Of two readings of a post, the one with the higher value is kept, or the earlier one if they are equal.
	Replaced int64
}

// Uncounted is a post that lacks an entity or a date, though an earlier reading may have had both.
type Uncounted struct {
	Source    string `cbor:"1,keyasint,omitempty"`
	ID        string `cbor:"2,keyasint,omitempty"`
	Variant   uint64 `cbor:"3,keyasint,omitempty"`
	CreatedAt int64  `cbor:"4,keyasint,omitempty"` // in Unix milliseconds, as is EditedAt
	EditedAt  int64  `cbor:"5,keyasint,omitempty"`
}

// Text is a post's text that may reach a fold after the post.
type Text struct {
	Source  string       `cbor:"1,keyasint,omitempty"`
	ID      string       `cbor:"2,keyasint,omitempty"`
	Variant uint64       `cbor:"3,keyasint,omitempty"`
	Text    mention.Text `cbor:"4,keyasint,omitzero"`
	// EditedAt tells the version of the post, in Unix milliseconds.
	EditedAt int64 `cbor:"5,keyasint,omitempty"`
}

// Skip is a count of bad records. It has a random key, so that it is added only once if its delta is folded twice.
type Skip struct {
	Key     uint64 `cbor:"1,keyasint"`
	Records int64  `cbor:"2,keyasint"`
}

// storedDelta is an item's content.
type storedDelta struct {
	Records     [][]byte             `cbor:"1,keyasint,omitempty"`
	Texts       []mention.Text       `cbor:"2,keyasint,omitempty"` // one for each record, unless they are in the bucket
	Uncounted   []*Uncounted         `cbor:"3,keyasint,omitempty"`
	Replaced    int64                `cbor:"4,keyasint,omitempty"`
	Retractions []mention.Retraction `cbor:"5,keyasint,omitempty"`
	Skips       []Skip               `cbor:"6,keyasint,omitempty"`
	Latest      mention.Latest       `cbor:"7,keyasint,omitempty"`
	Models      map[string]string    `cbor:"8,keyasint,omitempty"`
	// TextsSum is a hash of the texts that are in the bucket, which makes them part of the delta's name.
	TextsSum uint64 `cbor:"9,keyasint,omitempty"`
	Serial   uint64 `cbor:"10,keyasint,omitempty"`
}

// Empty reports whether the delta says nothing.
func (d *Delta) Empty() bool { return len(d.Posts)+len(d.Retractions)+len(d.Skips)+len(d.Latest) == 0 }

// Merge adds another delta's content.
func (d *Delta) Merge(other Delta) {
	d.Posts = append(d.Posts, other.Posts...)
	d.Retractions = append(d.Retractions, other.Retractions...)
	d.Skips = append(d.Skips, other.Skips...)
	d.Latest.Merge(other.Latest)
	if len(other.Models) > 0 {
		d.Models = other.Models
	}
}

// Bytes returns about how much memory the delta takes.
func (d *Delta) Bytes() int {
	const perValue = 100
	bytes := perValue * (len(d.Posts) + len(d.Retractions))
	for i := range d.Posts {
		bytes += len(d.Posts[i].Record) + len(d.Posts[i].Text.Body) + len(d.Posts[i].Text.URL)
	}
	return bytes
}

// packed is a delta as it is stored.
type packed struct {
	name        string // a hash of the content
	item, texts []byte
}

const (
	// A delta of this size nearly always fits one item. One that does not is halved and compressed again.
	postsPerItem       = 1500
	retractionsPerItem = 8000
	// Texts of up to inlineTextBytes stay in the item. Above that, one write to the bucket costs less.
	inlineTextBytes = 8 << 10
)

// pack cuts the delta into parts that each fit an item. All its posts have the same Replaced.
func (d Delta) pack() ([]packed, error) {
	if len(d.Posts) <= postsPerItem && len(d.Retractions) <= retractionsPerItem {
		p, err := d.packWhole()
		if len(p.item) <= store.MaxValue || len(d.Posts)+len(d.Retractions) <= 1 {
			return []packed{p}, err
		}
	}
	// One half is rounded down and the other up, so that even one post and one retraction are separated.
	posts, retractions := len(d.Posts)/2, (len(d.Retractions)+1)/2
	second, secondErr := Delta{Posts: d.Posts[posts:], Retractions: d.Retractions[retractions:], Serial: d.Serial, Compact: d.Compact}.pack()
	d.Posts, d.Retractions = d.Posts[:posts], d.Retractions[:retractions]
	first, err := d.pack()
	return slices.Concat(first, second), cmp.Or(err, secondErr)
}

func (d Delta) packWhole() (p packed, err error) {
	s, textBytes := storedDelta{Retractions: d.Retractions, Skips: d.Skips, Latest: d.Latest, Models: d.Models, Serial: d.Serial}, 0
	for _, post := range d.Posts {
		if s.Replaced = post.Replaced; post.Uncounted != nil {
			s.Uncounted = append(s.Uncounted, post.Uncounted)
			continue
		}
		s.Records, s.Texts = append(s.Records, post.Record), append(s.Texts, post.Text)
		textBytes += len(post.Text.Body) + len(post.Text.URL)
	}
	if textBytes > inlineTextBytes {
		texts := make([]Text, len(s.Texts))
		var r mention.Record
		for i, text := range s.Texts {
			if _, err := r.View(s.Records[i]); err != nil {
				return p, err
			}
			texts[i] = Text{r.Source, r.ID, r.Variant, text, Millis(r.EditedAt)}
		}
		p.texts = schema.Marshal(kindTexts, texts)
		s.Texts, s.TextsSum = nil, max(1, xxh3.Hash(p.texts))
	}
	marshal := schema.Marshal
	if d.Compact {
		marshal = schema.MarshalCompact
	}
	p.item = marshal(kindDelta, s)
	hash := xxh3.Hash128(p.item).Bytes()
	p.name = hex.EncodeToString(hash[:])
	return p, nil
}

// delta decodes the item's content. It checks the records now, so that the error about a bad one can name its
// item.
func (s *storedDelta) delta() (Delta, error) {
	d := Delta{Retractions: s.Retractions, Skips: s.Skips, Latest: s.Latest, Models: s.Models}
	var r mention.Record
	for i, record := range s.Records {
		if rest, err := r.View(record); err != nil || len(rest) > 0 {
			return Delta{}, schema.ErrCorrupt
		}
		if d.Posts = append(d.Posts, Post{Record: record, Replaced: s.Replaced}); i < len(s.Texts) {
			d.Posts[i].Text = s.Texts[i]
		}
	}
	for _, u := range s.Uncounted {
		d.Posts = append(d.Posts, Post{Uncounted: u, Replaced: s.Replaced})
	}
	return d, nil
}

// Millis returns a time in Unix milliseconds, and 0 for the zero time.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}
