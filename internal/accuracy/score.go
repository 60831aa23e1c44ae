// Package accuracy scores the taggers on labelled posts, for model cards and for `twical eval`.
package accuracy

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// Counts is what precision and recall are made of.
type Counts struct{ Right, Wanted, Found int }

// Precision is the share of what was found that is right.
func (c Counts) Precision() float64 { return float64(c.Right) / float64(max(c.Found, 1)) }

// Recall is the share of what was wanted that was found.
func (c Counts) Recall() float64 { return float64(c.Right) / float64(max(c.Wanted, 1)) }

// F1 is the harmonic mean of precision and recall.
func (c Counts) F1() float64 { return 2 * float64(c.Right) / float64(max(c.Wanted+c.Found, 1)) }

// Compare counts one post's answers. An answer that is wanted once is right once.
func Compare[T comparable](c *Counts, wanted, found []T) {
	c.Wanted += len(wanted)
	c.Found += len(found)
	left := slices.Clone(wanted)
	for _, answer := range found {
		if i := slices.Index(left, answer); i >= 0 {
			left = slices.Delete(left, i, i+1)
			c.Right++
		}
	}
}

// Scores are a tagger's results on the layers that a set labels.
type Scores struct {
	Entities, Events, Dates Counts
	DetailScores
}

// Score tags the examples' texts and compares spans by their letters, and dates by their days.
func Score(t *nlp.Tagger, examples []corpus.Example) Scores {
	var s Scores
	s.Add(t, examples)
	return s
}

// Add scores more examples, such as another fold's.
func (s *Scores) Add(t *nlp.Tagger, examples []corpus.Example) {
	for i := range examples {
		e := &examples[i]
		p := e.Post()
		if p.CreatedAt.IsZero() {
			p.CreatedAt = time.Date(2016, time.January, 15, 17, 0, 0, 0, time.UTC)
		}
		d := t.Tag(p)
		compareSpans(&s.Entities, e.Text, e.Entities, d, d.Entities)
		compareSpans(&s.Events, e.Text, e.Events, d, d.Events)
		s.add(e, d)
		if e.Dates != nil {
			var days []post.Day
			for _, date := range d.Dates {
				if !slices.Contains(days, date.Day) && !insideRange(date.Day, e.Dates) {
					days = append(days, date.Day)
				}
			}
			Compare(&s.Dates, slices.Compact(slices.Sorted(slices.Values(e.Dates))), days)
		}
	}
}

func compareSpans(c *Counts, text string, ranges []corpus.Range, d *doc.Doc, spans []doc.Span) {
	if ranges != nil {
		wanted, found := spellings(text, ranges, d, spans)
		Compare(c, wanted, found)
	}
}

func spellings(text string, ranges []corpus.Range, d *doc.Doc, spans []doc.Span) (wanted, found []string) {
	for _, r := range ranges {
		wanted = append(wanted, letters(text[r[0]:r[1]]))
	}
	for _, s := range spans {
		found = append(found, letters(d.Text(s)))
	}
	return wanted, found
}

// letters makes the spellings of different tokenizers and encodings compare equal.
func letters(phrase string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number) {
			return r
		}
		return -1
	}, token.Normalize(strings.ReplaceAll(phrase, "&amp;", "")))
}

// insideRange reports whether day lies between two close labelled days. Some sets give only a
// range's ends, so such a day is neither right nor wrong.
func insideRange(day post.Day, labelled []post.Day) bool {
	return !slices.Contains(labelled, day) && slices.ContainsFunc(labelled, func(from post.Day) bool {
		return slices.ContainsFunc(labelled, func(to post.Day) bool { return from < day && day < to && to-from <= 7 })
	})
}

// ScorePOS counts the tokens of a set that get their part of speech. All three scores are the accuracy.
func ScorePOS(m *tagger.Model, examples []corpus.Example) Counts {
	var tokenizer token.Tokenizer
	var d doc.Doc
	t := m.NewTagger()
	right, total := 0, 0
	for i := range examples {
		d.Tokens = examples[i].Tokens(&tokenizer)
		t.Tag(&d)
		for j, tag := range examples[i].POS {
			if total++; d.POS[j] == tag {
				right++
			}
		}
	}
	return Counts{right, total, total}
}

// Lowered returns the examples in lower case.
func Lowered(examples []corpus.Example) []corpus.Example {
	lowered := slices.Clone(examples)
	for i := range lowered {
		lowered[i].Text = strings.Map(func(r rune) rune {
			if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) { // so that ranges hold
				return lower
			}
			return r
		}, lowered[i].Text)
	}
	return lowered
}
