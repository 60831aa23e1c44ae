package dates

import (
	"time"

	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// writtenRules read a day beside its month's name.
var writtenRules = []Rule{{
	Name:    "day, month and short year with hyphens",
	Pattern: []Class{Day, Dash, Month, Dash, Number},
	Build: func(m *Match) Result {
		year := m.Final()
		if year.First != m.Head().First || year.Value > 99 || m.After(1).Is(Glued) {
			return Result{}
		}
		return Exactly(m.FullYear(year.Value), time.Month(m.Get(Month).Value), m.Head().Value, MonthLast)
	},
	Examples: `
		filed 08-APR-25 => 2025-04-08
		open 30 March - 1 April => 03-30 03-31 04-01`,
}, {
	Name:    "year, month and day",
	Pattern: []Class{Year, Dash | And, Month, Dash | And, Day},
	Build: func(m *Match) Result {
		return Exactly(m.Head().Value, time.Month(m.Get(Month).Value), m.Final().Value, MonthFirst)
	},
	Examples: `
		dated 2027-Sep-01 or 2027/sep/02 => 2027-09-01 2027-09-02
		from 2025 - May 3 => 05-03`,
}, {
	Name:    "day and month",
	Pattern: []Class{Day, of | Dash | Dot | Optional, Month, Dot | Optional, Comma | Dash | Optional, Year | Optional},
	Build: func(m *Match) Result {
		day, month, link := m.Head(), m.Get(Month), m.Get(of)
		led := m.Before(1).Is(leads) || neighbour(m.Before).Is(Weekday) || m.Before(1).Is(the) && m.Before(2).Is(leads|Weekday)
		sure := link.Is(of) && day.Is(Ordinal) || m.Get(Year).Exists() || month.Is(Glued)
		switch {
		case day.Is(Spelled) && (!link.Is(of) || !day.Is(Ordinal)), link.Is(of) && !day.Is(Ordinal) && !led,
			link.Is(Dash) && !link.Is(Glued), link.Is(Dot) && !m.Get(Year).Exists(), month.Is(Hashtag) && !month.Is(Glued) && !day.Is(Ordinal):
			return Result{}
		case m.Before(1).Is(Month) && (!m.Before(1).Is(Weak) || link.Is(Dash)), m.Before(1).Is(Dot) && m.Before(2).Is(Month) && link.Is(Dash), m.Word(m.Before(1)) == "$":
			return Result{}
		case !sure && startsWithMonth(m) && (m.After(1).Is(Ordinal) || !led && !day.Is(Ordinal) && m.Before(1).Exists() && m.Word(m.Before(1)) != ":"):
			return Result{}
		case !sure && month.Is(Weak) && isVerb(m, month, led):
			return Result{}
		}
		return m.DayAndMonth(MonthLast)
	},
	Examples: `
		new lido opens 21st March, bring a towel => 03-21
		the 4th of April => 04-04
		the first of May => 05-01
		back on 26nov 2027 => 2027-11-26
		due 08-APR-2026 => 04-08
		results on 27 Dec,2025 => 2025-12-27
		screening of Apollo 13 27 March 2026 => 03-27
		on 5 may => 05-05
		Wed, 22 of April => 04-22
		on 16. Nov. 2026 => 11-16
		it fell on 5 December 1391 =>
		Game 2 April 5 => 04-05
		version 9 may be late =>
		the 2nd may work =>
		Top 10 May Surprise You =>
		we want 2 march with them =>
		one of April's best =>
		31 April is a hoax =>`,
}, {
	Name:    "month and day",
	Pattern: []Class{Month, Dot | Dash | Optional, the | Optional, Day, Comma | Dash | of | Optional, Year | Optional},
	Build: func(m *Match) Result {
		month, day, link := m.Head(), m.Get(Day), m.Get(Dot)
		hasYear, led := m.Get(Year).Exists(), m.Before(1).Is(leads|Weekday|This|Next|Last)
		if !hasYear {
			m.EndAt(Day)
		}
		switch {
		case day.Is(Spelled) && (!day.Is(Ordinal) || !closes(m.After(1))), link.Is(Dash) && !link.Is(Glued):
			return Result{}
		case link.Is(Dot) && len(m.Word(month)) > len("sept") && !link.Is(Glued) && !month.Is(Glued), m.Get(the).Exists() && !day.Is(Ordinal):
			return Result{}
		case hasYear:
		case month.Is(Weak) && !led && isSurname(m):
			return Result{}
		case isQuantity(m) && (month.Is(Weak) && !led || !day.Is(Ordinal) && !m.Before(1).Is(on)), m.Before(1).Is(in) && !closes(m.After(1)):
			return Result{}
		case month.Is(Weak) && !led && !closes(m.After(1)) && (m.Token(month).Case == token.Lower && !day.Is(Ordinal) || m.Get(the).Exists()):
			return Result{}
		}
		return m.DayAndMonth(MonthFirst)
	},
	Examples: `
		out on March 13 => 03-13
		Sept. 17 => 09-17
		closed Apr21 => 04-21
		April the 2nd, 2027 => 2027-04-02
		see you may 5th => 05-05
		due on May first => 05-01
		May 3, 2000 people came => 05-03
		@2026-12-28 the rink will reopen on Jan 4 => 2027-01-04
		@2026-01-02 what a party that was on Dec 31 => 2025-12-31
		it was taken on August 30 => 2025-08-30
		it took place on May 3 => 2025-05-03
		no rain since April 20 => 2025-04-20
		this photo is from May 3 => 2025-05-03
		the fair is from May 3 to June 3 => 05-03 06-03
		I thought it was on March 20 => 03-20
		we will be back on November 20 => 11-20
		they announced/VBD a show for May 3 => 05-03
		the deadline was moved to July 15 => 07-15
		@2027-12-20 born on Feb 29 => 2028-02-29
		@never signed on July 4, 1776 and on May 3 => 1776-07-04
		@2026-02-10 see you on Feb 29 =>
		February 30, 2026 =>
		pencilled in for October 2027 =>
		the coach may 100% deserve it =>
		you may first ask =>
		[Nora May] 2 win =>
		may the 2nd team win =>
		they march 20 miles a day =>
		in April 12 people left =>
		it ended in August. 5 of us stayed =>`,
}, {
	Name:    "month and two days with a slash",
	Pattern: []Class{Month, Dot | Optional, Numeric},
	Build: func(m *Match) Result {
		f := m.Figures(m.Final())
		if f.Count != 2 || f.Separator != '/' || f.Parts[1] != f.Parts[0]+1 || m.Head().Is(Weak) && m.Token(m.Head()).Case == token.Lower {
			return Result{}
		}
		r := m.InNearestYear(time.Month(m.Head().Value), f.Parts[0], MonthFirst)
		r.Until++
		return r
	},
	Examples: `
		playing Apr 26/27 => 04-26 04-27
		you may 1/2 expect it =>`,
}}

// startsWithMonth reports whether the match's month could go with the number after it instead.
func startsWithMonth(m *Match) bool {
	next := m.After(1)
	if next.Is(Dot) {
		next = m.After(2)
	}
	return next.Is(Day) && !next.Is(Spelled)
}

// isVerb reports whether a "may" or "march" after a number is more likely the verb.
func isVerb(m *Match, month Piece, led bool) bool {
	next := m.After(1)
	switch m.Word(next) {
	case "be", "have", "not", "well", "just", "never", "also", "as", "or", "still":
		return true
	}
	if m.Token(month).Case == token.Lower {
		return !led && (!m.Head().Is(Ordinal) || !closes(next)) || m.POS(next) == "VB"
	}
	inHeadline := m.Token(next).Case == token.Title && m.Token(m.Before(1)).Case == token.Title
	return !led && !closes(next) && !m.Head().Is(Ordinal) && (inHeadline || m.POS(next) == "VB")
}
