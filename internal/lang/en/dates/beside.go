package dates

import . "twical/internal/nlp/temporal/rule"

// besideRules join a weekday to the date that it stands beside.
var besideRules = []Rule{{
	Name:    "weekday before its date",
	Pattern: []Class{Weekday, Dot | Optional, Daypart | Clock | Optional, Sign | Optional, the | on | Optional, Date},
	Build:   withWeekday,
	Examples: `
		book fair: Thurs., Sept. 17 => 09-17
		Saturday night 17th October 2026 => 10-17
		Friday, the 20th of March => 03-20
		Thurs 8pm, April 30 => 04-30
		Monday, November 3 => 2025-11-03
		Monday, March 17 => 03-17
		Friday and March 20 => 03-13 03-20`,
}, {
	Name:    "weekday after its date",
	Pattern: []Class{Date, Comma | is | Sign | Optional, a | Optional, Weekday},
	Build:   withWeekday,
	Examples: `
		tomorrow is Wednesday => 03-11
		14th March (Saturday) => 03-14
		@2026-03-10T22:00:00Z today is Wednesday => 03-11
		rain today, Friday will be dry => 03-10 03-13`,
}, {
	Name:    "relative day beside its date",
	Pattern: []Class{Date, Comma | is | Sign | Optional, Date},
	Build: func(m *Match) Result {
		if m.Get(Comma).Is(And|Dash|Stop) || m.Get(Comma).Is(Comma) && m.After(1).Is(And|Comma) {
			return Result{}
		}
		return Restated(m)
	},
	Examples: `
		@2026-03-10T22:00:00Z doors open tomorrow, March 12 => 03-12
		today and March 11 => 03-10 03-11`,
}}

func withWeekday(m *Match) Result {
	link, date := m.Get(Sign), m.Date(m.Get(Date))
	if int(date.Day.Weekday()) != m.Get(Weekday).Value {
		// A weekday that disagrees is another day, unless it is plainly meant as the same one.
		sameDay := link.Is(is) && !m.ZoneKnown || date.Has(HasDay) && m.Head().Is(Weekday) && !link.Is(And|Stop|Dash)
		if !sameDay {
			return Result{}
		}
	}
	return WithWeekday(m)
}
