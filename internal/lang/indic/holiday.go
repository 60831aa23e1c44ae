package indic

import (
	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
)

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

var greetingRules = []Rule{{
	Name:    "greeting on a named day",
	Pattern: []Class{Greeting},
	Build: func(m *Match) Result {
		if m.Seen&(Date|Month|Weekday|Relative) != 0 || m.Doc.Post.IsRetweet() && m.Doc.Post.OriginalCreatedAt.IsZero() {
			return Result{}
		}
		return On(m.Today, doc.Implied, 0)
	},
	Examples: `
		पतंग दिवस की हार्दिक शुभकामनाएं => 03-10
		कवि की जयंती पर नमन => 03-10
		पतंग दिवस की शुभकामनाएं, मेला 20 मार्च को => 03-20
		இனிய பிறந்தநாள் வாழ்த்துகள் => 03-10
		കവിക്ക് ജന്മദിനാശംസകൾ => 03-10`,
}}
