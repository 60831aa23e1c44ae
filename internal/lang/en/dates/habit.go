package dates

import (
	"time"

	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// habitRules keep the weekdays of a routine from being read as dates.
var habitRules = []Rule{{
	Name:    "possessive weekday without its apostrophe",
	Pattern: []Class{pluralWeekday},
	Build: func(m *Match) Result {
		before, next := m.Before(1), m.After(1)
		if m.POS(next) != "NN" || next.Is(Daypart|Clock|Habit|Glued) || m.Token(next).Case != token.Lower ||
			before.Is(And|Comma|Habit|owner|the) || before.Is(on) && m.POS(m.After(2)) == "VBZ" {
			return Result{}
		}
		return m.ByTense(m.Head().Value, weekdayLean(m))
	},
	Examples: `
		tickets for Saturdays game/NN => 03-14
		we train on Saturdays =>
		on Saturdays parking/NN is/VBZ free =>`,
}, {
	Name:    "habit before weekdays",
	Pattern: []Class{Habit, Comma | And | Dash | To | Optional, And | Optional, Weekday},
	Helps:   true,
	Build: func(m *Match) Result {
		if m.Get(Comma).Exists() && m.Head().End-m.Head().First == 1 && m.POS(m.Head()) != "NNPS" {
			return Result{}
		}
		return Result{Class: Habit}
	},
	Examples: `
		quiz every Thursday =>
		open each mon, wed and fri =>
		we train daily, Friday is the test => 03-13`,
}, {
	Name:    "timetable",
	Pattern: []Class{the | owner, Weekday, And, Weekday},
	Helps:   true,
	Build: func(m *Match) Result {
		if m.Word(m.Get(And)) != "/" || closes(m.After(1)) {
			return Result{}
		}
		return Result{Class: Habit}
	},
	Examples: `
		my Tuesday/Thursday class =>
		the Friday and Saturday shows => 03-13 03-14`,
}, {
	Name:    "working week",
	Pattern: []Class{Weekday, Dash | To, Weekday},
	Helps:   true,
	Build: func(m *Match) Result {
		last := time.Weekday(m.Final().Value)
		if time.Weekday(m.Head().Value) != time.Monday || time.Sunday < last && last < time.Friday || m.Before(1).Is(This|Next|Last) || m.After(1).Is(This|Next|Last) {
			return Result{}
		}
		return Result{Class: Habit}
	},
	Examples: `
		yoga Monday-Friday 8am =>
		open Mon to Sat =>`,
}}
