package mention

import (
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/eventtype/cue"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// FromDoc returns the record of a tagged post, or false if the post lacks an entity or a date.
// The record stays valid when the tagger reuses the Doc.
func FromDoc(d *doc.Doc) (Record, bool) {
	if len(d.Dates) == 0 {
		return Record{}, false
	}
	p := d.Post
	r := Record{Source: p.Source, ID: p.ID, CreatedAt: p.CreatedAt, Written: d.Written, Lang: d.Lang}
	r.Entities = make([]Entity, 0, min(len(d.Entities), MaxEntities))
	r.addEntities(d)
	if len(r.Entities) == 0 {
		return Record{}, false
	}
	r.addDates(d)
	r.addPhrases(d)
	r.Cues = cue.Append(make([]cue.Word, 0, cue.MaxPerPost), d)
	if p.User != "" {
		r.Author = max(1, uint32(xxh3.HashStringSeed(p.User, uint64(KeyOf(p.Source, "")))))
	}
	r.Opening, r.Closing = fingerprints(d.Tokens)
	r.Retweet = p.RetweetOf != "" || len(d.Tokens) > 1 && d.Tokens[0].Norm == "rt" && d.Tokens[1].Kind == token.Mention
	return r, true
}

func (r *Record) addEntities(d *doc.Doc) {
	for i := 0; i < len(d.Entities); i++ {
		span := d.Entities[i]
		if i+1 < len(d.Entities) && slashed(d, span, d.Entities[i+1]) {
			i++
			span.End = d.Entities[i].End
		}
		if endsInPlus(d, span) {
			span.End++
		}
		r.addEntity(d, span)
	}
	for i, t := range d.Tokens {
		span := doc.Span{First: int32(i), End: int32(i + 1)}
		if t.Kind == token.Hashtag && len(r.Entities) < MaxEntities && !slices.ContainsFunc(d.Entities, span.Overlaps) {
			r.addEntity(d, span)
		}
	}
}

func (r *Record) addEntity(d *doc.Doc, span doc.Span) {
	text := d.Text(span)
	if len(r.Entities) == MaxEntities || len(text) > MaxNameBytes || isOnlyADate(d, span) {
		return
	}
	key := EntityKey(text)
	if key == "" || len(key) > MaxNameBytes || slices.ContainsFunc(r.Entities, func(e Entity) bool { return e.Key == key }) {
		return
	}
	r.Entities = append(r.Entities, Entity{
		Key: key, Text: text, Before: wordsBefore(d, span), After: wordsAfter(d, span),
		Role: roleOf(d, span), Place: placeOf(d, span),
	})
}

func (r *Record) addDates(d *doc.Doc) {
	for _, date := range d.Dates {
		kept := Date{Day: date.Day, Kind: date.Kind, InRange: date.InRange, Quoted: quoted(d, date.Span)}
		i := slices.IndexFunc(r.Dates, func(other Date) bool { return other.Day == date.Day })
		switch {
		case i < 0 && len(r.Dates) < MaxDates:
			kept.Place = placeOf(d, date.Span)
			r.Dates = append(r.Dates, kept)
		case i >= 0 && kept.Kind < r.Dates[i].Kind: // the surer way to write the same day
			r.Dates[i].Kind = kept.Kind
		}
	}
}

func (r *Record) addPhrases(d *doc.Doc) {
	for _, span := range d.Events {
		if len(r.Phrases) == MaxPhrases {
			return
		}
		key := PhraseKey(d, span)
		if key != "" && len(key) <= MaxNameBytes && !isOnlyADate(d, span) && !slices.ContainsFunc(r.Phrases, func(p Phrase) bool { return p.Key == key }) {
			r.Phrases = append(r.Phrases, Phrase{Key: key, Place: placeOf(d, span)})
		}
	}
}

// PhraseKey returns an event phrase's words in their normal spelling, with single spaces.
func PhraseKey(d *doc.Doc, span doc.Span) string {
	var key strings.Builder
	for i := span.First; i < span.End; i++ {
		if i > span.First && d.Tokens[i].Start > d.Tokens[i-1].End {
			key.WriteByte(' ')
		}
		key.WriteString(strings.TrimPrefix(d.Tokens[i].Norm, "#"))
	}
	return key.String()
}

func placeOf(d *doc.Doc, span doc.Span) Place {
	first, end := min(span.First, math.MaxUint8), min(span.End, math.MaxUint8)
	place := Place{First: uint8(first), End: uint8(end)}
	for _, t := range d.Tokens[:first] {
		if t.Kind == token.Punct && (strings.ContainsAny(t.Norm, "!?।") || t.Norm == ".") {
			place.Sentence++
		}
	}
	return place
}

// fingerprintWords is long enough that two people seldom begin or end alike by chance.
const fingerprintWords = 8

// fingerprints hashes the first and the last words of a text. Links, tags, mentions and numbers
// are what copies differ in, so they are passed over.
func fingerprints(tokens []token.Token) (opening, closing uint32) {
	hash := func(first, step int) uint32 {
		var sum uint64
		for i, n := first, 0; i >= 0 && i < len(tokens) && n < fingerprintWords; i += step {
			if t := &tokens[i]; t.Kind == token.Word && t.Norm != "rt" && t.Norm != "via" && !hasDigit(t.Norm) {
				sum, n = xxh3.HashStringSeed(t.Norm, sum), n+1
			}
		}
		return uint32(sum)
	}
	return hash(0, 1), hash(len(tokens)-1, -1)
}

func hasDigit(word string) bool {
	for i := range len(word) {
		if word[i]-'0' <= 9 {
			return true
		}
	}
	return false
}
