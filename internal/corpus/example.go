// Package corpus reads the labelled and unlabelled sets that models are trained and scored on,
// and knows which posts are kept out of training.
package corpus

import (
	"html"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// Example is a text with the layers that its set labels. A nil layer is not labelled, and an
// empty one is labelled as having nothing.
type Example struct {
	ID        string
	Source    string
	Lang      string
	Text      string
	CreatedAt time.Time

	Entities []Range
	Events   []Range
	Dates    []post.Day
	Details

	// Words are the tokens of a set that has its own, which Text joins with spaces.
	Words []string
	POS   []string // one for each of Tokens
}

// Range is the bytes of a text from its first item up to its second.
type Range [2]int

// Post returns the example as a tagger would meet it.
func (e *Example) Post() *post.Post {
	_, offset := e.CreatedAt.Zone()
	return &post.Post{
		ID: e.ID, Source: post.SourceX, Lang: e.Lang, Text: html.UnescapeString(e.Text),
		CreatedAt: e.CreatedAt, UTCOffset: int32(offset), HasOffset: offset != 0,
	}
}

// Spans returns the tokens that each range touches. Of two ranges in one token, the first has it.
func Spans(ranges []Range, tokens []token.Token) []doc.Span {
	ranges = slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return a[0] - b[0] })
	spans := []doc.Span{}
	next := 0
	for _, r := range ranges {
		for next < len(tokens) && int(tokens[next].End) <= r[0] {
			next++
		}
		first := next
		for next < len(tokens) && int(tokens[next].Start) < r[1] {
			next++
		}
		if next > first {
			spans = append(spans, doc.Span{First: int32(first), End: int32(next)})
		}
	}
	return spans
}

// byteRanges turns ranges of code points into ranges of bytes. It fails on one outside the text.
func byteRanges(text string, ranges []Range) bool {
	offsets := make([]int, 0, utf8.RuneCountInString(text)+1)
	for i := range text {
		offsets = append(offsets, i)
	}
	offsets = append(offsets, len(text))
	for i, r := range ranges {
		if r[0] < 0 || r[0] >= r[1] || r[1] >= len(offsets) {
			return false
		}
		ranges[i] = Range{offsets[r[0]], offsets[r[1]]}
	}
	return true
}

// JoinBIO joins words with spaces, and returns the ranges that their B- and I- tags mark.
func JoinBIO(words, tags []string) (text string, ranges []Range) {
	ranges = []Range{}
	start, inside := 0, false
	for i, word := range words {
		end := start + len(word)
		marked := strings.HasPrefix(tags[i], "B") || strings.HasPrefix(tags[i], "I")
		if inside && strings.HasPrefix(tags[i], "I") {
			ranges[len(ranges)-1][1] = end
		} else if marked {
			ranges = append(ranges, Range{start, end})
		}
		start, inside = end+1, marked
	}
	return strings.Join(words, " "), ranges
}

// Tokens returns the set's own tokens if it has them, and otherwise the tokenizer's.
func (e *Example) Tokens(tokenizer *token.Tokenizer) []token.Token {
	if e.Words != nil {
		_, tokens := tokenizer.Given(e.Words)
		return tokens
	}
	return tokenizer.Split(e.Text)
}
