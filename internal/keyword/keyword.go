// Package keyword picks the content words of a post that hint at the type of its event.
// Words are kept as hashes, so that stored counts hold no text.
package keyword

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// MaxPerPost is the most words that Append keeps of one post.
const MaxPerPost = 10

// Hash is the hash of a word's stem. Words are stored, so changing Of changes the formats of
// the counts and of the type model.
type Hash uint32

// Of returns the Hash for a token's Norm. Inflected forms mostly give the same one.
func Of(norm string) Hash { return Hash(xxh3.HashString(lang.OfWord(norm).Stemmer.Word(norm))) }

// Holiday is the keyword of a post that gives a date by a holiday's name.
var Holiday = Of("holiday")

// Append appends the distinct content words that stand nearest to the post's first date, or to its start
// if it has none. The dates themselves are left out.
func Append(dst []Hash, d *doc.Doc) []Hash {
	first := len(dst)
	if slices.ContainsFunc(d.Dates, func(date doc.Date) bool { return date.Kind == doc.Holiday }) {
		dst = append(dst, Holiday)
	}
	add := func(i int32) {
		if i < 0 || int(i) >= len(d.Tokens) || len(dst)-first == MaxPerPost {
			return
		}
		if w, ok := OfToken(d.Tokens[i]); ok && !inDate(d, i) && !slices.Contains(dst[first:], w) {
			dst = append(dst, w)
		}
	}
	var centre int32
	if len(d.Dates) > 0 {
		centre = d.Dates[0].First
	}
	for away := int32(0); int(away) < len(d.Tokens) && len(dst)-first < MaxPerPost; away++ {
		add(centre + away)
		add(centre - away - 1)
	}
	return dst
}

// OfToken returns the token's Hash, or false if it is not a content word.
func OfToken(t token.Token) (Hash, bool) {
	if t.Kind != token.Word && t.Kind != token.Hashtag {
		return 0, false
	}
	norm := strings.TrimPrefix(t.Norm, "#")
	if len(norm) < 2 || norm[0] <= '9' || lang.OfWord(norm).Writing.IsStopWord(norm) {
		return 0, false
	}
	return Of(norm), true
}

// inDate reports whether token i is part of a date. Words that only imply one, such as "on his birthday", are not.
func inDate(d *doc.Doc, i int32) bool {
	return slices.ContainsFunc(d.Dates, func(date doc.Date) bool { return date.Kind != doc.Implied && date.First <= i && i < date.End })
}
