package dates

import (
	"time"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/holiday"
	. "twical/internal/nlp/temporal/rule"
	"twical/shared/post"
)

// yearRules give a date a year that is not written straight after it in full.
var yearRules = []Rule{{
	Name:    "on this day in a year",
	Pattern: []Class{Date, in, Year},
	Build: func(m *Match) Result {
		date, years := m.Date(m.Head()), m.Final().Value-m.Today.Time().Year()
		if date.Has(MonthFirst|MonthLast) && !date.Has(HasYear) {
			return date.InYear(m.Final().Value)
		}
		if date.Day != m.Today || date.Kind != doc.Relative || years >= 0 {
			return Result{}
		}
		return On(Shift(m.Today, years, Years), doc.Relative, 0)
	},
	Examples: `
		on this day in 1976 the bridge opened => 1976-03-10
		today in 1990 it closed => 1990-03-10
		born on May 3 in 1990 => 1990-05-03
		this week in 1990 =>`,
}, {
	Name:    "year of two digits",
	Pattern: []Class{Date, Sign | Optional, Number},
	Build: func(m *Match) Result {
		date, year, sign := m.Date(m.Head()), m.Final(), m.Get(Sign)
		if !date.Has(MonthFirst|MonthLast) || date.Has(HasYear) || len(m.Word(year)) != 2 || isQuantity(m) {
			return Result{}
		}
		r := date.InYear(m.FullYear(year.Value))
		if m.Word(sign) == "'" || !sign.Exists() && date.Has(MonthLast) && m.Timed && m.Distance(r.Day) <= 2*Years {
			return r
		}
		return Result{}
	},
	Examples: `
		April 3rd '98 => 1998-04-03
		on 13 Apr 27 => 2027-04-13
		on 13 Apr 50 came => 04-13`,
}, {
	Name:    "this, next or last year",
	Pattern: []Class{Date | Holiday, of | Comma | Optional, This | Next | Last, period},
	Build: func(m *Match) Result {
		year, which := m.Today.Time().Year(), m.Get(This)
		if which.Is(Next) {
			year++
		} else if which.Is(Last) {
			year--
		}
		var r Result
		switch head := m.Head(); {
		case m.Final().Value != Years:
		case head.Is(Holiday):
			r = On(holiday.Holiday(head.Value).Next(post.NewDay(year, time.January, 1)), doc.Holiday, 0)
		case m.Date(head).Has(MonthFirst|MonthLast) && !m.Date(head).Has(HasYear):
			r = m.Date(head).InYear(year)
			r.Form &^= HasYear // it still depends on the post's time
		}
		return r
	},
	Examples: `
		April 5 next year => 2027-04-05
		on 30 November of this year => 11-30
		Easter last year => 2025-04-20
		@never April 5 next year =>
		tomorrow, next year who knows => 03-11`,
}}
