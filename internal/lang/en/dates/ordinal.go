package dates

import (
	"time"

	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/shared/post"
)

// ordinalRules read a day by its place in a month.
var ordinalRules = []Rule{{
	Name:    "nth or last day of a month",
	Pattern: []Class{Ordinal | Last, Unit, of, the | This | Next | Optional, Month | period, Comma | Optional, Year | Optional},
	Build: func(m *Match) Result {
		nth, first := m.Head(), firstOfMonth(m)
		if m.Get(Month).Value == Months && m.Get(the).Is(the) && m.Before(1).Is(the) && m.Before(2).Is(leads) && m.Seen&Habit == 0 {
			first = InMonth(m.Today, 0, 1) // "due by the last day of the month"
		}
		if m.Get(Unit).Value != Days || m.Get(Unit).Is(plural) || !first.Found() || m.Before(1).Is(Habit) || !closes(m.After(1)) {
			return Result{}
		}
		day := first.Day + post.Day(nth.Value-1)
		if last := Shift(first.Day, 1, Months) - 1; nth.Is(Last) {
			day = last
		} else if day > last {
			return Swallow
		}
		return On(day, doc.Explicit, HasDay|first.Form&HasYear)
	},
	Examples: `
		entries close on the last day of April => 04-30
		set for the 14th day of May, 2027 => 2027-05-14
		the first day of next month => 04-01
		pay by the last day of the month => 03-31
		the 31st day of April =>
		the first day of March Madness =>
		the last day of summer =>`,
}, {
	Name:    "nth weekday of a month",
	Pattern: []Class{Ordinal | Last, Weekday, of | in, the | This | Next | Optional, Month | period, Year | Optional},
	Build: func(m *Match) Result {
		nth, first := m.Head(), firstOfMonth(m)
		if !first.Found() || m.Before(1).Is(Habit) || nth.Value > 5 {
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
			return Swallow // "Friday the 13th" is mostly the film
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
			return Result{} // without "the", "on 2nd" may be a base in baseball, and "on 15th and Main" a street corner
		}
		if !m.Final().Is(Day) || m.Final().Is(Spelled) || !closes(next) || isPossessive(m) ||
			next.Is(And|To|Dash|Comma) && m.After(2).Is(Ordinal|the) && m.Seen&Date != 0 ||
			next.Is(And|Dash) && (m.After(2).Is(Ordinal|Last) || m.Word(m.After(2)) == "final") && !closes(m.After(3)) {
			return Result{}
		}
		r := m.InNearestMonth(m.Final().Value, m.Tense())
		if month, ok := monthNamedBefore(m); ok {
			r = InMonth(month, 0, m.Final().Value)
		}
		r.Kind = doc.DayOfMonth
		return r
	},
	Examples: `
		the album is out on the 20th => 03-20
		we will know by the 2nd => 04-02
		they were in town on the 19th => 02-19
		@2026-04-10 it will be done by the 31st => 05-31
		one show is on June 19th, in the same hall as that on the 18th => 06-19 06-18
		dumplings on the 4th floor =>
		they play on 13th => 03-13
		a runner on 2nd =>
		on the 8th & final stop =>
		two runs in the 7th =>
		thanks for the 2nd chance =>`,
}}

// monthNamedBefore returns a written date that stands shortly before the match. A day alone is in its month.
func monthNamedBefore(m *Match) (post.Day, bool) {
	const reach = 14
	for n := 1; n <= reach && m.Before(n).Exists(); n++ {
		if p := m.Before(n); p.Is(Date) {
			date := m.Date(p)
			return date.Day, date.Kind == doc.Explicit && date.Day > m.Today+2*Weeks
		}
	}
	return 0, false
}

// firstOfMonth returns the first day of the month that ends a match: "May", "May 2027" or "next month".
func firstOfMonth(m *Match) Result {
	switch month, year := m.Get(Month), m.Get(Year); {
	case month.Is(Month) && year.Exists():
		return Exactly(year.Value, time.Month(month.Value), 1, 0)
	case month.Is(Month):
		return m.InNearestYear(time.Month(month.Value), 1, 0)
	case month.Value == Months && m.Get(Next).Is(Next):
		return InMonth(m.Today, 1, 1)
	case month.Value == Months && m.Get(This).Is(This):
		return InMonth(m.Today, 0, 1)
	}
	return Result{}
}
