package indic

import . "twical/internal/nlp/temporal/rule"

var writtenRules = []Rule{{
	Name:    "day and month",
	Pattern: []Class{Day, Dash | Optional, Month, Comma | Dash | Dot | Optional, Year | Optional},
	Build: func(m *Match) Result {
		hasYear, next := m.Final().Exists(), m.After(1)
		switch {
		case m.Head().Is(CaseMark), m.Get(Month).Is(Weak) && !hasYear, m.Before(1).Is(Month):
			return Result{}
		case !hasYear && next.Is(Day) && !next.Is(Spelled) && !m.After(2).Is(Counted|Unit|Month):
			return Result{}
		}
		return m.DayAndMonth(MonthLast)
	},
	Examples: `
		फिल्म 20 मार्च को आएगी => 03-20
		परीक्षा २५ अप्रैल, २०२७ को होगी => 2027-04-25
		दो फ़रवरी को बारिश हुई => 02-02
		मैच 5 April को => 04-05
		@2026-12-28 मेला 4 जनवरी को लगेगा => 2027-01-04
		15 ஏப்ரல் 2026 அன்று வெளியீடு => 04-15
		15 ഏപ്രിൽ 2026 => 04-15
		30 फरवरी को छुट्टी =>
		मार्च 2027 में चुनाव =>`,
}, {
	Name:    "month and day",
	Pattern: []Class{Year | Optional, Month, Dot | Optional, Comma | Dash | Of | Optional, Day, DayMark | Optional},
	Build: func(m *Match) Result {
		day, month := m.Get(Day), m.Get(Month)
		switch next := m.After(1); {
		case m.Final().Exists() || day.Is(CaseMark):
		case next.Is(Counted | Unit), m.Get(Of).Is(Of), day.Is(Spelled) && !day.Is(Ordinal) && !next.Is(From|Until|Comma):
			return Result{}
		}
		r := m.DayAndMonth(MonthFirst)
		// In Malayalam, "the march is on the 15th" reads just as "on March 15" does.
		if month.Is(Weak) && !r.Has(HasYear) && !m.Get(Dot).Exists() && m.Distance(r.Day) > 2*Months && !m.Before(1).Is(Last|Next|Coming) {
			return Result{}
		}
		return r
	},
	Examples: `
		ஏப்ரல் 17ல் ஜல்லிக்கட்டு => 04-17
		பிப்.,18-ல் கூடியது சட்டப்பேரவை => 02-18
		ஜூன் 3 ஆம் தேதிக்கு ஒத்திவைப்பு => 06-03
		മേള ഏപ്രിൽ 10ന് തുടങ്ങും => 04-10
		കൊടിയേറ്റ് ഏപ്രിൽ അഞ്ചിന് => 04-05
		2001 ജൂലൈ 13-ന് പാലം തുറന്നു => 2001-07-13
		യോഗം മാർച്ച് 15ന് => 03-15
		@2026-10-10 കളക്ടറേറ്റ് മാർച്ച് 15ന് => 10-15
		मार्च 15 को मेला => 03-15
		जून की बाईस तारीख को => 06-22
		जून की 3 घटनाएं =>
		மே 20 பேர் கைது =>
		ജനുവരിയിൽ 12 യോഗങ്ങൾ =>`,
}, {
	Name:    "year after a date",
	Pattern: []Class{Date, Comma | Optional, Year},
	Build: func(m *Match) Result {
		if r := *m.Date(m.Head()); !r.Has(HasYear) && !m.After(1).Is(Counted) {
			return r.InYear(m.Final().Value)
		}
		return Result{}
	},
	Examples: `
		ஜனவரி 5, 2028 அன்று திறப்பு => 2028-01-05
		மே 5 2000 பேர் வருகை => 05-05`,
}, {
	Name:    "numbers",
	Pattern: []Class{Numeric},
	Build: func(m *Match) Result {
		f := m.Figures(m.Head())
		if f.Count == 3 {
			return FullFigures(m)
		}
		// Two numbers are more often a score or a fraction, so they need a mark and must be near.
		r := m.FromFigures(f)
		if f.Separator != '/' || !m.Head().Is(CaseMark) && !m.After(1).Is(CaseMark|DayMark) || m.Distance(r.Day) > 2*Months {
			return Result{}
		}
		return r
	},
	Examples: `
		परीक्षा 3/4/2026 को => 04-03
		परीक्षा १५/४/२६ को => 04-15
		परीक्षा 3/4 को => 04-03
		தேர்வு 05.04.2026 அன்று => 04-05
		പരീക്ഷ 05-04-2026ന് => 04-05
		3/4 आबादी =>
		ഇന്ത്യ 245/6 =>`,
}}
