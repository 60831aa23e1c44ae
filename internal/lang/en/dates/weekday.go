package dates

import (
	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// weekdayRules read a weekday whose week is named.
var weekdayRules = []Rule{{
	Name:    "weekday of a week",
	Pattern: []Class{Weekday, Daypart | Optional, of | Optional, This | Next | Last, period},
	Build:   weekdayOfWeek,
	Examples: `
		Monday next week => 03-16
		on Friday of last week => 03-06
		Friday next month =>`,
}, {
	Name:    "week and its weekday",
	Pattern: []Class{This | Next | Last, period, Sign | Dash | Optional, on | Optional, Weekday},
	Build: func(m *Match) Result {
		// After a sign, the weekday may start a clause of its own: "last week, Friday is worse".
		if link := m.Get(Sign); link.Exists() && (link.Is(Stop|And) || !closes(m.After(1)) || m.After(1).Is(is|Future)) {
			return Result{}
		}
		return weekdayOfWeek(m)
	},
	Examples: `
		next week on Thursday => 03-19
		the launch is next week, Thursday => 03-19
		next week (Thursday) at 9 => 03-19
		it is dry next week, Friday will be wet => 03-13`,
}, {
	Name:    "weekday after next or before last",
	Pattern: []Class{Weekday, after | before, Next | Last},
	Build: func(m *Match) Result {
		switch weekday := m.Head().Value; {
		case !closes(m.After(1)) || m.After(1).Is(Weekday|Date):
		case m.Get(after).Is(after) && m.Final().Is(Next):
			return On(OnOrAfter(m.Today+1, weekday)+Weeks, doc.Weekday, 0)
		case m.Get(before).Is(before) && m.Final().Is(Last):
			return On(OnOrAfter(m.Today-Weeks, weekday)-Weeks, doc.Weekday, 0)
		}
		return Result{}
	},
	Examples: `
		it reopens the Monday after next => 03-23
		it shut the Friday before last => 02-27
		it was on Friday after last week's storm => 03-06`,
}, {
	Name:    "weekday before or after a date",
	Pattern: []Class{the | Context, Ordinal | Optional, Weekday, after | before, Date},
	Build: func(m *Match) Result {
		base, weekday := m.Date(m.Final()), m.Get(Weekday).Value
		more := post.Day(max(m.Get(Ordinal).Value-1, 0) * Weeks)
		if m.Get(after).Is(after) {
			return On(OnOrAfter(base.Until+1, weekday)+more, base.Kind, base.Form&HasYear)
		}
		return On(OnOrAfter(base.Day-Weeks, weekday)-more, base.Kind, base.Form&HasYear)
	},
	Examples: `
		@2026-11-10 it is the Saturday after Thanksgiving => 11-28
		the Friday before Easter => 04-03
		the second Sunday after April 1 => 04-12
		we rest on Monday after Easter => 03-16 04-05`,
}, {
	Name:    "this, next or last weekday",
	Pattern: []Class{This | Next | Last | nearest, nearest | Optional, Weekday, Daypart | Optional},
	Build: func(m *Match) Result {
		which, weekday := m.Head(), m.Get(Weekday)
		next := OnOrAfter(m.Today, weekday.Value)
		last := OnOrAfter(m.Today-Weeks, weekday.Value)
		if m.Final().Is(Relative) {
			m.EndAt(Weekday)
		}
		switch {
		case m.Before(1).Is(the|owner|Ordinal) && which.Is(Next|Last), weekday.Is(Weak) && which.Is(Last) && m.POS(weekday) == "VBD":
			return Swallow
		case isSong(m):
			return Swallow
		case m.Word(which) == "past" || m.Word(m.Element(1)) == "past":
			return On(last, doc.Weekday, 0)
		case which.Is(nearest) || m.Element(1).Is(nearest):
			if weekday.Is(Weak) && m.Before(1).Is(the) {
				return Result{}
			}
			return On(OnOrAfter(m.Today+1, weekday.Value), doc.Weekday, 0)
		case which.Is(Next):
			day := m.InWeek(1, weekday.Value)
			if day == m.Today+1 { // uncertain, since the author could have written "tomorrow"
				return On(day, doc.GuessedWeekday, 0)
			}
			return On(day, doc.Weekday, 0)
		case which.Is(Last):
			if m.Today-last <= 2 && last == m.InWeek(0, weekday.Value) { // for that day the author would write "yesterday" or "on Monday"
				return On(last-Weeks, doc.GuessedWeekday, 0)
			}
			return On(last, doc.Weekday, 0)
		case m.Word(weekday) == "sun" && next != m.Today && m.Token(weekday).Case == token.Lower && !m.After(1).Is(Stop|at|Clock|Comma) && m.Tense() < Clear:
			return Result{}
		}
		return m.ByTense(weekday.Value, Clear+2)
	},
	Examples: `
		the sale begins this Friday => 03-13
		@2026-12-29 the sale begins this Friday => 2027-01-01
		it was fun this Saturday => 03-07
		this past Sunday => 03-08
		shows were added for this Wed & Thurs => 03-11 03-12
		this coming Tuesday => 03-17
		next Friday => 03-20
		next Monday night => 03-16
		last Friday => 03-06
		last Monday => 03-02
		last Tuesday => 03-03
		this sun is so hot =>
		Last Friday Night by Blue Atlas =>
		we left the next Friday =>`,
}, {
	Name:    "weekday next or last",
	Pattern: []Class{Weekday, Next | Last},
	Build: func(m *Match) Result {
		switch weekday := m.Head(); {
		case weekday.Is(Weak) || !closes(m.After(1)) || m.After(1).Is(To|Weekday|Date):
			return Result{}
		case m.Final().Is(Next):
			return On(OnOrAfter(m.Today+1, weekday.Value), doc.Weekday, 0)
		default:
			return On(OnOrAfter(m.Today-Weeks, weekday.Value), doc.Weekday, 0)
		}
	},
	Examples: `
		the vote is on Tuesday next => 03-17
		on Friday last, it rained => 03-06
		on Tuesday next to the pier => 03-10`,
}}

func weekdayOfWeek(m *Match) Result {
	weeks, which, unit := 0, m.Get(This), m.Get(period)
	switch {
	case unit.Value != Weeks && m.Word(unit) != "weekend":
		if m.Head().Is(Weekday) && !which.Is(This) {
			return Swallow
		}
		return Result{}
	case which.Is(Next):
		weeks = 1
	case which.Is(Last):
		weeks = -1
	case m.InWeek(0, m.Get(Weekday).Value) < m.Today && m.Tense() > 0:
		weeks = 1 // on a Sunday, "this week" is the one ahead
	}
	return On(m.InWeek(weeks, m.Get(Weekday).Value), doc.Weekday, 0)
}
