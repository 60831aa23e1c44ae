// Package detail reads what a post says about each of its dates: the time of day, whether the event
// is still on, and what kind of day it is. It runs only on posts that have a date.
package detail

import (
	"slices"
	"strings"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/rule"
)

// Bundle is one language's words and rules.
type Bundle struct {
	Words []rule.Words
	// Postpositions says that a word such as "until" follows its hour or date.
	Postpositions bool
	// Status sets the Status of the dates that the Cancel, Postpone or Move word at a token speaks of.
	Status func(r *Reading, word int)
	// Places appends the post's places to its Doc. It is nil for a language whose places a model finds.
	Places func(r *Reading)
}

// Grammar is a Bundle that is ready to run. Many goroutines may share it.
type Grammar struct {
	Bundle
	vocabulary rule.Vocabulary
}

// Compile prepares a Bundle.
func Compile(b Bundle) *Grammar {
	return &Grammar{b, rule.NewVocabulary(slices.Concat(sharedWords(), b.Words))}
}

// Reading is a post with the classes of its words. One goroutine reuses it from post to post.
type Reading struct {
	*doc.Doc
	Seen Class // every class that a word of the post has

	grammar   *Grammar
	hour      int
	marks     []rule.Mark
	sentences []int32 // the number of each token's sentence, filled on first use
	times     []timeOfDay
	atoms     []atom
}

// maxStatusWords bounds the work on a post.
const maxStatusWords = 16

// Read sets the Clock, Status and Sense of d's Dates. The post was written in that hour of its author's day.
func (g *Grammar) Read(r *Reading, d *doc.Doc, hour int) {
	r.hour = hour
	r.Doc, r.grammar, r.sentences = d, g, r.sentences[:0]
	r.marks = slices.Grow(r.marks[:0], len(d.Tokens))[:len(d.Tokens)]
	r.Seen = g.vocabulary.Mark(r.marks, d.Tokens)
	r.findTimes()
	if r.Seen&(Cancel|Postpone|Move) != 0 {
		for i, read := 0, 0; i < len(r.marks) && read < maxStatusWords; i = int(r.marks[i].End) {
			if r.Is(i, Cancel|Postpone|Move) {
				g.Status(r, i)
				read++
			}
		}
	}
	r.readSenses()
	r.readPeriods()
	r.tieTimes()
	if g.Places != nil {
		g.Places(r)
	}
}

// Mark returns what is known of a token. It is zero outside the post.
func (r *Reading) Mark(i int) rule.Mark {
	if uint(i) >= uint(len(r.marks)) {
		return rule.Mark{}
	}
	return r.marks[i]
}

// Is reports whether a token has any of the classes.
func (r *Reading) Is(i int, classes Class) bool { return r.Mark(i).Is(classes) }

// Word returns a token's Norm, or "" outside the post.
func (r *Reading) Word(i int) string {
	if uint(i) >= uint(len(r.Tokens)) {
		return ""
	}
	return r.Tokens[i].Norm
}

// Tag returns a token's part of speech, or "" if there is none.
func (r *Reading) Tag(i int) string {
	if uint(i) >= uint(len(r.POS)) {
		return ""
	}
	return r.POS[i]
}

// Find returns the first token from first up to end that has any of the classes, or -1.
func (r *Reading) Find(first, end int, classes Class) int {
	if r.Seen&classes != 0 {
		for i := max(first, 0); i < min(end, len(r.marks)); i++ {
			if r.marks[i].Is(classes) {
				return i
			}
		}
	}
	return -1
}

// Has reports whether Find finds a token.
func (r *Reading) Has(first, end int, classes Class) bool { return r.Find(first, end, classes) >= 0 }

// DateAt returns the first date whose span holds a token, or nil.
func (r *Reading) DateAt(i int) *doc.Date {
	for n := range r.Dates {
		if date := &r.Dates[n]; int(date.First) <= i && i < int(date.End) {
			return date
		}
	}
	return nil
}

// InTime reports whether a token is part of a time of day.
func (r *Reading) InTime(i int) bool {
	return slices.ContainsFunc(r.times, func(t timeOfDay) bool { return t.first <= i && i < t.end })
}

// SetStatus gives a status to a date, and to the other days of its range.
func (r *Reading) SetStatus(date *doc.Date, status doc.Status) {
	for n := range r.Dates {
		if r.Dates[n].Span == date.Span {
			r.Dates[n].Status = status
		}
	}
}

// Sentence returns the tokens of the sentence that holds a token, with its closing sign.
// A line break ends a sentence, and so does the start of a link card.
func (r *Reading) Sentence(i int) (first, end int) {
	const longest = 100 // tokens on each side, which bounds the work
	number := r.sentenceOf(i)
	for first = i; first > max(0, i-longest) && r.sentences[first-1] == number; first-- {
	}
	for end = i; end < min(len(r.sentences), i+longest) && r.sentences[end] == number; end++ {
	}
	return first, end
}

func (r *Reading) sentenceOf(i int) int32 {
	if len(r.sentences) == 0 {
		r.numberSentences()
	}
	return r.sentences[i]
}

func (r *Reading) numberSentences() {
	text, number := r.Post.Text, int32(0)
	breaks, card := strings.IndexByte(text, '\n') >= 0, int32(len(text)-r.Post.CardBytes)
	r.sentences = append(r.sentences, 0)
	for i := 1; i < len(r.Tokens); i++ {
		gapStart, gapEnd := r.Tokens[i-1].End, r.Tokens[i].Start
		if r.marks[i-1].Is(Stop) && !r.isAbbreviationDot(i-1) || gapStart <= card && card <= gapEnd ||
			breaks && gapStart < gapEnd && strings.IndexByte(text[gapStart:gapEnd], '\n') >= 0 {
			number++
		}
		r.sentences = append(r.sentences, number)
	}
}

// isAbbreviationDot reports the dot of "Oct. 31", or one that no space follows.
func (r *Reading) isAbbreviationDot(i int) bool {
	return r.Word(i) == "." && (r.Tokens[i].End == r.Tokens[i+1].Start || r.DateAt(i) != nil)
}
