// Package mentiontest makes tagged posts from marked-up text, so that tests of counting and
// ranking do not depend on the taggers.
package mentiontest

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// Today is the day that the offsets in marked-up dates count from, a Tuesday.
var Today = post.NewDay(2026, time.March, 10)

var (
	mark  = regexp.MustCompile(`\[([^]]*)\]|\*([^*]*)\*|\{([^|]*)\|([^}]*)\}`)
	kinds = map[byte]doc.DateKind{'e': doc.Explicit, 'r': doc.Relative, 'w': doc.Weekday, 'g': doc.GuessedWeekday, 'h': doc.Holiday, 'd': doc.DayOfMonth}
)

// Doc tags a post by the marks in its text, which it removes: [an entity], *an event phrase* and
// {a date|w3}. After the bar come a kind (explicit, relative, weekday, guessed, holiday or day of
// the month, by its first letter) and the days from Today; a range lists several. A holiday is an entity too.
// A post without a time was written Today.
func Doc(p post.Post) *doc.Doc {
	if p.CreatedAt.IsZero() {
		p.CreatedAt = Today.Time().Add(12 * time.Hour)
	}
	if p.Lang == "" {
		p.Lang = "en"
	}
	marked := p.Text
	p.Text = mark.ReplaceAllString(marked, "$1$2$3")
	d := &doc.Doc{Post: &p, Lang: p.Lang, Supported: true, Written: post.DayOf(p.WrittenAt(time.UTC))}
	d.Tokens = new(token.Tokenizer).Split(p.Text)
	for _, at := range mark.FindAllStringSubmatchIndex(marked, -1) {
		start := len(mark.ReplaceAllString(marked[:at[0]], "$1$2$3"))
		span := spanOf(d, start, start+len(mark.ReplaceAllString(marked[at[0]:at[1]], "$1$2$3")))
		switch marked[at[0]] {
		case '[':
			d.Entities = append(d.Entities, span)
		case '*':
			d.Events = append(d.Events, span)
		default:
			addDate(d, span, marked[at[8]:at[9]])
		}
	}
	return d
}

func addDate(d *doc.Doc, span doc.Span, spec string) {
	kind, offsets := kinds[spec[0]], strings.Split(spec[1:], ",")
	for _, offset := range offsets {
		days, err := strconv.Atoi(offset)
		if err != nil {
			panic(err)
		}
		d.Dates = append(d.Dates, doc.Date{Span: span, Day: Today + post.Day(days), Kind: kind, InRange: len(offsets) > 1})
	}
	if kind == doc.Holiday {
		d.Entities = append(d.Entities, span)
	}
}

func spanOf(d *doc.Doc, start, end int) doc.Span {
	var span doc.Span
	for i, t := range d.Tokens {
		if int(t.End) <= start {
			span.First = int32(i + 1)
		}
		if int(t.Start) < end {
			span.End = int32(i + 1)
		}
	}
	return span
}
