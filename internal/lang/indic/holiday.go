package indic

import (
	"time"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/holiday"
	. "twical/internal/nlp/temporal/rule"
)

// NationalHolidays are one language's spellings of the days that all of India keeps.
type NationalHolidays struct{ RepublicDay, IndependenceDay, GandhiJayanti, Diwali, Christmas string }

// Words returns the spellings with their days.
func (n NationalHolidays) Words() []Words {
	return []Words{
		{Class: Holiday, Value: int(holiday.Fixed(time.January, 26)), Spellings: n.RepublicDay},
		{Class: Holiday, Value: int(holiday.Fixed(time.August, 15)), Spellings: n.IndependenceDay},
		{Class: Holiday, Value: int(holiday.Fixed(time.October, 2)), Spellings: n.GandhiJayanti},
		{Class: Holiday, Value: int(holiday.Diwali), Spellings: n.Diwali},
		{Class: Holiday, Value: int(holiday.Fixed(time.December, 25)), Spellings: n.Christmas},
	}
}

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
