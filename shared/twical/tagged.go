package twical

import (
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
)

// Tagged is what a Tagger found in a post.
type Tagged struct {
	// Lang is the language that the post was read in. Without models for it, the lists are empty.
	Lang string
	// IsEvent says whether the post tells of something that happens.
	IsEvent bool

	Tokens   []Token
	Entities []Span
	Events   []Span // event phrases, such as "opens" or "press conference"
	Places   []Span // where a dated event takes place
	Dates    []Date
}

// Span is a part of a post. Start and End count bytes, so its Text is the post's Text[Start:End].
type Span struct {
	Text       string
	Start, End int
}

// Token is a word or a sign, with its part of speech.
type Token struct {
	Span
	POS string
}

// Date is one day that a post refers to. A range such as "May 3-5" gives a Date for each of its days.
type Date struct {
	Span
	Day    Day
	Time   string // HH:MM, if the post says when the event starts or is due
	Offset string // such as -04:00, if the post gives the time's zone
	// Status is Cancelled or Postponed on a day that is off, Rescheduled on the new day, and else empty.
	Status calendar.EventStatus
}

var dateStatuses = map[doc.Status]calendar.EventStatus{
	doc.Cancelled: calendar.Cancelled, doc.Postponed: calendar.Postponed, doc.Rescheduled: calendar.Rescheduled,
}

func newTagged(d *doc.Doc) Tagged {
	t := Tagged{
		Lang: d.Lang, IsEvent: d.IsEvent,
		Entities: spansOf(d, d.Entities), Events: spansOf(d, d.Events), Places: spansOf(d, d.Places),
	}
	for i, pos := range d.POS {
		t.Tokens = append(t.Tokens, Token{spanOf(d, doc.Span{First: int32(i), End: int32(i + 1)}), pos})
	}
	for _, found := range d.Dates {
		date := Date{Span: spanOf(d, found.Span), Day: found.Day, Status: dateStatuses[found.Status]}
		if clock := found.Clock; clock.HasTime {
			date.Time = string(clock.AppendTime(nil))
			if clock.HasOffset {
				date.Offset = string(clock.AppendOffset(nil))
			}
		}
		t.Dates = append(t.Dates, date)
	}
	return t
}

func spanOf(d *doc.Doc, s doc.Span) Span {
	return Span{d.Text(s), int(d.Tokens[s.First].Start), int(d.Tokens[s.End-1].End)}
}

func spansOf(d *doc.Doc, spans []doc.Span) (all []Span) {
	for _, s := range spans {
		all = append(all, spanOf(d, s))
	}
	return all
}
