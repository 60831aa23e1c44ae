package indic

import . "twical/internal/nlp/temporal/rule"

// dayListRules run before a lone number can be read as a day of the nearest month.
var dayListRules = []Rule{{
	Name:    "further days of a month, before it",
	Pattern: []Class{Day, Dash | To | And | Comma | Context, Date | Context},
	Build: func(m *Match) Result {
		if !m.Date(m.Final()).Has(MonthLast) {
			return Result{}
		}
		return EarlierDay(m)
	},
	Examples: `
		मेला 20 से 22 मार्च तक => 03-20 03-21 03-22
		बैठक 14 और 16 अप्रैल को => 04-14 04-16`,
}, {
	Name:    "further days of a month, after it",
	Pattern: []Class{Date | Context, Dash | To | And | Comma | Context, Day, DayMark | Optional},
	Build: func(m *Match) Result {
		if !m.Date(m.Get(Date)).Has(MonthFirst) || m.After(1).Is(Counted|Unit) {
			return Result{}
		}
		return LaterDay(m)
	},
	Examples: `
		ഉത്സവം ഏപ്രിൽ 3 മുതൽ 5 വരെ => 04-03 04-04 04-05
		മേള ഏപ്രിൽ 3, 4, 6 തീയതികളിൽ => 04-03 04-04 04-06
		ஏப்ரல் 3 முதல் 20 வரை => 04-03 04-20
		ஏப்ரல் 3 முதல் 20 பேர் => 04-03`,
}}

var rangeRules = []Rule{{
	Name:    "earlier days of a list without a month",
	Pattern: []Class{Day, Comma | And | Context, Date | Context},
	Build: func(m *Match) Result {
		if last := m.Date(m.Final()); !last.Has(HasDay) || last.Has(MonthFirst|MonthLast|HasYear) {
			return Result{}
		}
		return EarlierDay(m)
	},
	Examples: `
		മേള 20, 21 തീയതികളിൽ => 03-20 03-21
		20, 21 தேதிகளில் மழை => 03-20 03-21`,
}, {
	Name:    "range",
	Pattern: []Class{Date, Dash | To, Date},
	Build:   Range,
	Examples: `
		30 मार्च से 1 अप्रैल तक => 03-30 03-31 04-01
		शुक्रवार से रविवार तक => 03-13 03-14 03-15
		இன்று முதல் மார்ச் 12 வரை => 03-10 03-11 03-12
		ഏപ്രിൽ 1 മുതൽ മേയ് 31 വരെ => 04-01 05-31`,
}}
