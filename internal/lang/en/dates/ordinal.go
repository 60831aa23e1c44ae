package dates

import (
	"time"

	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/shared/post"
)

// ordinalRules read a day by its place in a month.
var ordinalRules = []Rule{{
	Name:    "nth weekday of a month",
	Pattern: []Class{Ordinal | Last, Weekday, of | in, the | This | Next | Optional, Month | period, Year | Optional},
	Build: func(m *Match) Result {
		nth, month, year := m.Head(), m.Get(Month), m.Get(Year)
		var first Result
		switch {
		case m.Before(1).Is(Habit), nth.Value > 5:
		case month.Is(Month) && year.Exists():
			first = Exactly(year.Value, time.Month(month.Value), 1, 0)
		case month.Is(Month):
			first = m.InNearestYear(time.Month(month.Value), 1, 0)
		case month.Value == Months && m.Get(Next).Is(Next):
			first = InMonth(m.Today, 1, 1)
		case month.Value == Months && m.Get(This).Is(This):
			first = InMonth(m.Today, 0, 1)
		}
		if !first.Found() {
			return Swallow
		}
		nextMonth := Shift(first.Day, 1, Months)
		start := first.Day + post.Day((nth.Value-1)*Weeks)
		if nth.Is(Last) {
			start = nextMonth - Weeks
		}
		if day := OnOrAfter(start, m.Get(Weekday).Value); day < nextMonth {
			return On(day, doc.Explicit, first.Form&HasYear)
		}
		return Swallow
	},
	Examples: `
		the fair is the first Saturday in May => 05-02
		the last Friday of this month => 03-27
		the 5th Monday of April =>
		we meet the last Friday of the month =>
		every second Tuesday in June =>`,
}, {
	Name:    "day of this, next or last month",
	Pattern: []Class{Ordinal, of | Optional, This | Next | Last, period},
	Build: func(m *Match) Result {
		months := 0
		switch which := m.Get(This); {
		case m.Final().Value != Months || !m.Before(1).Is(the|on) && !m.Get(of).Exists():
			return Result{}
		case which.Is(Next):
			months = 1
		case which.Is(Last):
			months = -1
		}
		return InMonth(m.Today, months, m.Head().Value)
	},
	Examples: `
		rent is due on the 2nd of next month => 04-02
		it came on the 20th last month => 02-20
		her 3rd this month =>`,
}, {
	Name:    "weekday and day of the month",
	Pattern: []Class{Weekday | Context, Comma | Dot | Optional | Context, the | Optional, Ordinal},
	Build: func(m *Match) Result {
		day := m.Final()
		if !day.Is(Day) || !closes(m.After(1)) && (day.Is(Spelled) || isQuantity(m) || m.Get(Comma).Exists()) {
			return Result{}
		}
		for _, months := range [...]int{0, 1, -1, 2} {
			if r := InMonth(m.Today, months, day.Value); r.Found() && int(r.Day.Weekday()) == m.Get(Weekday).Value {
				return r
			}
		}
		if m.Get(the).Exists() && day.Value == 13 {
			m.StartAt(0)
			return Swallow // the film
		}
		return Result{}
	},
	Examples: `
		party on Saturday the 28th => 03-28
		Fri 3rd at the pier => 04-03
		@2026-06-09 watching Friday the 13th again =>
		back on Friday, 2nd time lucky => 03-13`,
}, {
	Name:    "day of the month alone",
	Pattern: []Class{leads | Context, the | Optional, Ordinal},
	Build: func(m *Match) Result {
		next := m.After(1)
		if !m.Get(the).Exists() && (!m.Get(leads).Is(on|until) || m.Final().Value <= 10 || next.Is(And) && !m.After(2).Is(Ordinal)) {
			return Result{} // "on 2nd" is a base, and "on 15th and Main" a corner
		}
		if !m.Final().Is(Day) || m.Final().Is(Spelled) || !closes(next) || isPossessive(m) ||
			next.Is(And|To|Dash|Comma) && m.After(2).Is(Ordinal|the) && m.Seen&Date != 0 ||
			next.Is(And|Dash) && (m.After(2).Is(Ordinal|Last) || m.Word(m.After(2)) == "final") && !closes(m.After(3)) {
			return Result{}
		}
		r := m.InNearestMonth(m.Final().Value, m.Tense())
		r.Kind = doc.DayOfMonth
		return r
	},
	Examples: `
		the album is out on the 20th => 03-20
		we will know by the 2nd => 04-02
		they were in town on the 19th => 02-19
		@2026-04-10 it will be done by the 31st => 05-31
		dumplings on the 4th floor =>
		they play on 13th => 03-13
		a runner on 2nd =>
		on the 8th & final stop =>
		two runs in the 7th =>
		thanks for the 2nd chance =>`,
}}
