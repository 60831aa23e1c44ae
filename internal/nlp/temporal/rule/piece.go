// Package rule is the engine that runs one language's date rules over a post.
//
// A lexicon turns the tokens into pieces, each with a set of classes. The rules then run in
// order. Where a rule's pattern matches and its function agrees, the matched pieces become one,
// which later rules can build on: "March" "3" becomes a date, and date "-" date a range.
// The dates that are left at the end are the answer.
package rule

import (
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// Class is a set of the things that a piece can be.
type Class uint64

// The classes that all languages share. The comments say what a piece's Value then is.
const (
	Number   Class = 1 << iota // the number
	Day                        // a Number that can be a day of the month
	Year                       // a Number that can be a year
	Spelled                    // a Number in words
	Ending                     // joins the number before it, and gives it its other classes
	Ordinal                    // "3rd"
	Numeric                    // "3/4", "2026-03-13": see Match.Figures
	Decimal                    // "9.30"
	Clock                      // "10:30", "9pm"
	Meridiem                   // a Clock that cannot be a score or a verse
	Month                      // the time.Month
	Weekday                    // the time.Weekday
	Relative                   // days from today
	Daypart                    // "evening"
	Unit                       // days in the unit: Days, Weeks, Months or Years
	Holiday                    // the holiday.Holiday
	Date                       // made by a rule: see Match.Date
	Weak                       // also an ordinary word, so that it counts only with support
	Counted                    // makes the number before it a quantity: "people", "%"
	Habit                      // "every"
	This
	Next
	Last
	Past   // a sign of past time
	Future // a sign of future time
	To
	And
	Comma
	Dot
	Dash
	Stop    // ends a sentence
	Sign    // any token that is no word or number
	Hashtag // was written with a #
	Glued   // is not the start of its token
	Spent   // an idiom or name whose date words give no date

	// Own is the first class that a language may define for itself.
	Own
)

// Marks for the elements of a pattern.
const (
	Optional Class = 1 << 63 // matches if it can, and is never given back
	Context  Class = 1 << 62 // must match at an end of the pattern, but is not replaced
)

// The values of a Unit.
const (
	Days   = 1
	Weeks  = 7
	Months = 30
	Years  = 365
)

// Piece is a part of a token, a token, or several. The zero Piece stands for one that is absent.
type Piece struct {
	Class Class
	Value int
	doc.Span
}

// Is reports whether the piece has any of the classes.
func (p Piece) Is(classes Class) bool { return p.Class&classes != 0 }

// Exists reports whether the piece is in the post.
func (p Piece) Exists() bool { return p.End > 0 }

// Result is what a rule makes of its match. The zero Result leaves the pieces as they are.
type Result struct {
	Class Class // of the new piece
	Day   post.Day
	Until post.Day // the end of a range, or else Day
	Kind  doc.DateKind
	Form  Form
}

// Form records which parts of a date were written.
type Form uint8

// The parts of a date.
const (
	HasDay     Form = 1 << iota // its day of the month
	MonthFirst                  // a month's name, before the day
	MonthLast                   // a month's name, after the day
	HasYear                     // so that it does not depend on the post's time
	Swappable                   // a day and month in figures that would be valid either way round
)

// Swallow makes the match a piece that no later rule reads as a date.
var Swallow = Result{Class: Spent}

// On returns the Result for one day.
func On(day post.Day, kind doc.DateKind, form Form) Result {
	return Result{Class: Date, Day: day, Until: day, Kind: kind, Form: form}
}

// Found reports whether the Result is a date.
func (r Result) Found() bool { return r.Class&Date != 0 }

// Has reports whether any of the parts was written.
func (r Result) Has(parts Form) bool { return r.Form&parts != 0 }
