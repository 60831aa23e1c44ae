package indic

import . "twical/internal/nlp/temporal/rule"

var holidayRules = []Rule{{
	Name:    "holiday",
	Pattern: []Class{Holiday, Year | Optional},
	Build: func(m *Match) Result {
		// A holiday is a season as much as a day, so a post's own date comes first.
		const seasonBefore, seasonAfter = 60, 7
		r := m.NamedHoliday(seasonAfter)
		isAppointed := m.Word(m.After(1)) == "पर" && m.Tense() > 0
		if !r.Has(HasYear) && (r.Day-m.Today > seasonBefore && !isAppointed || m.Seen&Date != 0) {
			return Result{}
		}
		return r
	},
	Examples: `
		फिल्म दिवाली पर आएगी => 11-08
		@2026-10-20 படம் தீபாவளிக்கு வெளியீடு => 11-08
		@2026-12-20 ക്രിസ്മസിന് പുതിയ സിനിമ => 12-25
		@2026-12-20 ക്രിസ്മസ് ചന്ത നാളെ => 12-21
		दिवाली जैसी रौनक =>`,
}}
