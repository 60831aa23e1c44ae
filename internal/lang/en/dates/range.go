package dates

import (
	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
)

var rangeRules = []Rule{{
	Name:    "further days of a month, before it",
	Pattern: []Class{Day, Dash | To | And | Comma | Context, And | the | Optional | Context, Date | Context},
	Build: func(m *Match) Result {
		day, before := m.Head(), m.Before(1)
		listed := m.Element(1).Is(Comma) || m.Element(1).Is(Dash) && m.Element(1).Is(Sign)
		led := !before.Exists() || before.Is(leads|the|Sign|Dash|And|To|Weekday) || day.Is(Ordinal)
		if !m.Date(m.Final()).Has(MonthLast) || day.Is(Spelled) || listed && !led && m.Element(1).Is(Comma) || m.Word(before) == "#" {
			return Result{}
		}
		return EarlierDay(m)
	},
	Examples: `
		the expo runs 10-12 April => 04-10 04-11 04-12
		on 3, 4 and 6 May 2027 => 2027-05-03 2027-05-04 2027-05-06
		from the 30th to the 1st of May => 04-30 05-01
		episode 3, 20 March => 03-20`,
}, {
	Name:    "further days of a month, after it",
	Pattern: []Class{Date | Context, Dash | To | And | Comma | Context, And | the | Optional | Context, Day, Comma | Optional, Year | Optional},
	Build: func(m *Match) Result {
		first, day, link, next := m.Date(m.Get(Date)), m.Get(Day), m.Element(1), m.After(1)
		isHour := next.Is(Dash|To) && m.After(2).Is(Clock) || next.Is(zoneName)
		switch {
		case !first.Has(HasDay) || first.Has(MonthLast|HasYear) || day.Is(Spelled) || isQuantity(m) || isHour:
			return Result{}
		case !first.Has(MonthFirst) && !day.Is(Ordinal) && !link.Is(Glued):
			return Result{}
		case (link.Is(Comma) || link.Is(Dash) && link.Is(Sign)) && !closes(next) && !day.Is(Ordinal):
			return Result{}
		}
		return LaterDay(m)
	},
	Examples: `
		April 8-10 => 04-08 04-09 04-10
		closed Mar21 & 22 => 03-21 03-22
		May 2 - 3, 9 - 10 => 05-02 05-03 05-09 05-10
		March 30-1 => 03-30 03-31 04-01
		June 3rd-5th, 2027 => 2027-06-03 2027-06-04 2027-06-05
		3/20-22 => 03-20 03-21 03-22
		May 2, 7-9pm => 05-02
		May 2 - 10 bands on one stage => 05-02`,
}, {
	Name:    "range with hours",
	Pattern: []Class{Date, at | Comma | Optional, Clock, Dash | To, Date},
	Build: func(m *Match) Result {
		if m.Seen&moved != 0 || m.Get(To).Is(Dash) && !m.After(1).Is(at|Clock|Comma) {
			return Result{}
		}
		return Range(m)
	},
	Examples: `
		the jam runs March 20 at 6pm to March 22 at 6pm => 03-20 03-21 03-22
		Friday 5pm - Sunday 9am => 03-13 03-14 03-15
		moved from Friday at 6pm to Sunday => 03-13 03-15`,
}, {
	Name:    "further day of a month, after an hour",
	Pattern: []Class{Date | Context, at | Optional | Context, Clock | Context, And | Comma | Context, the | Optional | Context, Ordinal},
	Build: func(m *Match) Result {
		if first := m.Date(m.Get(Date)); first.Has(MonthFirst) && m.After(1).Is(at|Clock) {
			return first.Later(m.Final().Value)
		}
		return Result{}
	},
	Examples: `
		showing May 10th at 1pm & 14th at 7pm => 05-10 05-14
		May 10th at 1pm, 2nd floor => 05-10`,
}, {
	Name:    "range",
	Pattern: []Class{Date, Dot | Optional, Dash | To | And, the | Optional, Date},
	Build: func(m *Match) Result {
		link := m.Get(To)
		if link.Is(And) && m.Word(m.Before(1)) != "between" || m.Seen&moved != 0 && (m.Word(link) == "to" || m.Before(1).Is(from) && m.Before(2).Is(moved)) {
			return Result{}
		}
		if link.Is(Dash) && m.Date(m.Head()).Kind == doc.Relative {
			return Result{}
		}
		return Range(m)
	},
	Examples: `
		@2028-02-07 February 28 - March 1 => 2028-02-28 2028-02-29 2028-03-01
		open Fri-Sun => 03-13 03-14 03-15
		from Saturday to Monday => 03-14 03-15 03-16
		between April 1 and April 3 => 04-01 04-02 04-03
		Apr. 15-Jun. 7 and May 1-May 2 => 04-15 06-07 05-01 05-02
		May 30 to June 30 => 05-30 06-30
		Dec 30 - Jan 1, 2031 => 2030-12-30 2030-12-31 2031-01-01
		today through Thursday => 03-10 03-11 03-12
		moved from Friday to Sunday => 03-13 03-15
		postponed from today until Friday => 03-10 03-13
		April 1 and April 3 => 04-01 04-03`,
}, {
	Name:    "range and its weekdays",
	Pattern: []Class{Date, Sign | Optional, Date},
	Build: func(m *Match) Result {
		dates, weekdays := m.Date(m.Head()), m.Date(m.Final())
		if !dates.Has(HasDay) {
			dates, weekdays = weekdays, dates
		}
		if !dates.Has(HasDay) || weekdays.Has(HasDay) || dates.Until == dates.Day || (dates.Day-weekdays.Day)%Weeks != 0 {
			return Result{}
		}
		return *dates
	},
	Examples: `
		May 5 - 6 (Tues-Wed) => 05-05 05-06
		May 5 - 6, Friday => 05-05 05-06 03-13`,
}, {
	Name:    "from now",
	Pattern: []Class{now, To, Date},
	Build: func(m *Match) Result {
		r := *m.Date(m.Final())
		if r.Day <= m.Today || r.Until > r.Day || r.Day-m.Today >= Weeks || m.Word(m.Get(To)) == "to" || !m.Timed {
			return Result{}
		}
		r.Day = m.Today
		return r
	},
	Examples: `
		on sale now through Thursday => 03-10 03-11 03-12
		on sale now until May 1 => 05-01`,
}}
