package version1

import (
	"cmp"
	"slices"
	"strings"

	"twical/internal/keyword"
	"twical/internal/mention"
	"twical/internal/namekey"
	"twical/internal/nlp/doc"
)

// record reads a post's record. Inside a record, a string's length is an unsigned varint, not a zigzag one.
func (f *fields) record() (r mention.Record) {
	text := func() string { return string(f.take(f.unsigned())) }
	span := func() mention.Span { return mention.Span{First: f.byte(), End: f.byte(), Sentence: f.byte()} }
	known := f.byte() == version
	r.Retweet = f.byte() != 0
	r.Source, r.ID, r.Lang, r.CreatedAt, r.Written = text(), text(), text(), f.time(), f.day()
	r.Author, r.Signature = uint64(f.uint32()), mention.Signature{f.uint32(), f.uint32()}

	entities, phrases, dates, keywords := f.byte(), f.byte(), f.byte(), f.byte()
	if !known || entities == 0 || entities > mention.MaxEntities || phrases > mention.MaxPhrases || dates == 0 || dates > mention.MaxDates {
		f.fail()
		return r
	}
	for range entities {
		r.Entities = append(r.Entities, mention.Entity{
			Key: text(), Text: text(), Before: text(), After: text(), Role: mention.Role(f.byte()) % mention.Roles, Span: span(),
		})
	}
	for range phrases {
		r.Phrases = append(r.Phrases, mention.Phrase{Key: text(), Span: span()})
	}
	for range dates {
		r.Dates = append(r.Dates, mention.Date{
			Day: r.Written + f.day(), Kind: doc.DateKind(f.byte()), InRange: f.byte() != 0, Quoted: f.byte() != 0, Span: span(),
		})
	}
	for range keywords {
		r.Keywords = append(r.Keywords, keyword.Hash(f.uint32()))
	}
	return r
}

// upgrade returns a record's encoding in today's format. Its names get today's keys, so that they
// count together with the same names in new posts.
func upgrade(r mention.Record) []byte {
	old := r.Entities
	r.Entities = nil
	for _, e := range old {
		e.Key = cmp.Or(namekey.Of(e.Text), e.Key)
		if !slices.ContainsFunc(r.Entities, func(other mention.Entity) bool { return other.Key == e.Key }) {
			r.Entities = append(r.Entities, e)
		}
	}
	// Version 1 kept only 32 bits of the author's hash. A Bluesky id starts with its account, so there the whole
	// hash can be computed.
	if account, _, ok := strings.Cut(r.ID, "/"); ok {
		if whole := mention.AuthorOf(r.Source, account); uint64(uint32(whole)) == r.Author {
			r.Author = whole
		}
	}
	return r.Append(nil)
}
