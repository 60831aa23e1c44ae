// Package doc holds a tagged post. It has no models, so that counting need not link the taggers.
package doc

import (
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// Doc is a post with what the taggers found in it. A tagger reuses its slices from post to post.
type Doc struct {
	Post *post.Post
	// Lang is the language that the post was read in. Without models for it, Supported is false
	// and the lists are empty.
	Lang      string
	Supported bool
	// Written is the author's day when the text was written, which relative dates count from.
	Written post.Day
	IsEvent bool

	Tokens   []token.Token
	POS      []string // one per token
	Entities []Span
	Events   []Span
	Dates    []Date
	Places   []Span // the names of where a dated event takes place
}

// Span is the tokens from First up to, but not including, End.
type Span struct{ First, End int32 }

// Overlaps reports whether two spans share a token.
func (s Span) Overlaps(o Span) bool { return s.First < o.End && o.First < s.End }

// Text returns the span as it stands in the post.
func (d *Doc) Text(s Span) string {
	return d.Post.Text[d.Tokens[s.First].Start:d.Tokens[s.End-1].End]
}

// InCard reports whether a span is in the title of a linked page, and so is not the author's words.
func (d *Doc) InCard(s Span) bool {
	return d.Post.CardBytes > 0 && int(d.Tokens[s.First].Start) >= len(d.Post.Text)-d.Post.CardBytes
}

// Date is one day that a post refers to. A range gives several, with one Span.
type Date struct {
	Span
	Day  post.Day
	Kind DateKind
	// InRange marks a day that came from a range such as "March 3-5".
	InRange bool

	Clock  Clock
	Status Status
	Sense  Sense
}

// Clock is the time of day at which something starts or is due, as the post writes it.
type Clock struct {
	Minute             int16 // after midnight, if HasTime
	Offset             int16 // of the written zone, in minutes east of UTC, if HasOffset
	HasTime, HasOffset bool
}

// Status is what a post states about whether the event of a day is still on.
type Status uint8

// The statuses of a date.
const (
	Unstated    Status = iota
	Cancelled          // "Friday's show is cancelled"
	Postponed          // the Friday of "moved from Friday to May 3"
	Rescheduled        // the May 3 of the same
)

// Sense is a set of flags that say what kind of day a date is.
type Sense uint8

// The senses of a date.
const (
	Deadline    Sense = 1 << iota // "apply by Friday"
	Anniversary                   // "ten years ago today", "on this day in 1969"
	PrivatePlan                   // "I'm watching it tomorrow"
	Stamp                         // the time stamp of a bot's post, or a date in a link
	FirstDay                      // of a period too long to list each day of: "May 3 to June 3"
	LastDay                       // of such a period, or of one that "runs through June 3"
)

// DateKind is how a date was written, which says how far to trust its day.
type DateKind uint8

// The ways to write a date.
const (
	Explicit       DateKind = iota // "March 13", "3/13": the same day for every reader
	Relative                       // "tomorrow", "in 3 days": a day off if the zone is wrong
	Weekday                        // "last Friday", or a "Friday" whose tense is clear
	GuessedWeekday                 // a "Friday" that could as well be a week off
	Holiday                        // "Christmas", "Black Friday"
	DayOfMonth                     // "the 18th", which may be an inning or a hole
	Implied                        // "at 7pm" or "a rainy evening", in a post that names no day
)
