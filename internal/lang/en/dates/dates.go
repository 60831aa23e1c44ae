// Package dates holds the words and rules of English dates.
package dates

import (
	"slices"

	. "twical/internal/nlp/temporal/rule"
)

// Rules returns the English words and rules.
func Rules() Bundle {
	return Bundle{
		Words: slices.Concat(calendarWords(), typos(), numberWords(), smallWords, relativeWords, idioms, zoneWords(), tenseWords, holidayWords()),
		Rules: slices.Concat(
			zoneRules, writtenRules, ordinalRules, numericRules, relativeRules, yearRules, besideRules, holidayRules,
			habitRules, weekdayRules, loneWeekdayRules, offsetRules, rangeRules, impliedRules,
		),
		Tense: tense,
	}
}

// The classes that only English has.
const (
	the Class = Own << iota
	a
	of
	in
	on
	at
	leads    // a preposition that often comes before a date
	function // a word that cannot go on with a noun phrase
	owner    // "my"
	is
	nearest // "coming", "past"
	from
	ago
	after
	before
	until
	away // "to go"
	more
	cue // "exactly" and "happy", which share a class because no more are free
	now
	zoneName // the zone.Zone
	period   // "weekend", "month": a time that is not one day
	plural   // of a Unit
	pluralWeekday
	bedtime
	moved
	zoneUsed // marks a post whose named zone has been applied
)

// This fails to compile if the classes run into the marks of a pattern.
const _ = Context - zoneUsed - 1

// closes reports whether a piece shows that the phrase before it has ended.
func closes(p Piece) bool {
	return !p.Exists() || p.Is(Sign|Hashtag|Dash|function|Clock|Date|Relative|Weekday) && !p.Is(Counted)
}

// isQuantity reports whether the number that ends the match counts or measures something.
func isQuantity(m *Match) bool {
	next := m.After(1)
	switch {
	case next.Is(Dash) && next.Is(Glued):
		return !m.After(2).Is(Number | Numeric | Month | Weekday)
	case next.Is(Unit):
		return next.Is(plural)
	}
	return next.Is(Counted)
}

// isPossessive reports whether "'s" follows the match.
func isPossessive(m *Match) bool { return m.Word(m.After(1)) == "'s" }
