package indic

import (
	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
)

var weekdayRules = []Rule{{
	Name:    "weekday beside its date",
	Pattern: []Class{Weekday, Sign | Optional, Date},
	Build:   withWeekday,
	Examples: `
		शुक्रवार, 20 मार्च को => 03-20
		வெள்ளிக்கிழமை (மார்ச் 20) => 03-20`,
}, {
	Name:    "date beside its weekday",
	Pattern: []Class{Date, Sign | Optional, Weekday},
	Build:   withWeekday,
	Examples: `
		कल सोमवार है => 03-09
		മാർച്ച് 20 വെള്ളിയാഴ്ച => 03-20`,
}, {
	Name:    "weekday",
	Pattern: []Class{Weekday},
	Build: func(m *Match) Result {
		weekday, before, after := m.Head(), m.Before(1), m.After(1)
		for n := 1; n <= 2; n++ { // "last week's Monday"
			if week := m.Before(n); week.Is(Unit) && week.Value == Weeks && (n == 1 || m.Before(1).Is(Of)) {
				before = m.Before(n + 1)
			}
		}
		switch {
		case before.Is(Habit) || after.Is(Habit) || before.Is(Ordinal) && m.Before(2).Is(Of) && m.Before(3).Is(Month|Counted) || isName(m):
			return Swallow
		case weekday.Is(Weak) && !before.Is(Next|Last|Coming) && !after.Is(Daypart|CaseMark|From|Until):
			return Result{}
		case before.Is(Next):
			return On(m.InWeek(1, weekday.Value), doc.Weekday, 0)
		case before.Is(Coming):
			return On(OnOrAfter(m.Today+1, weekday.Value), doc.Weekday, 0)
		case before.Is(Last) && before != m.Before(1):
			return On(m.InWeek(-1, weekday.Value), doc.Weekday, 0)
		case before.Is(Last):
			return On(OnOrAfter(m.Today-Weeks, weekday.Value), doc.Weekday, 0)
		}
		if m.Tense() == 0 {
			return m.ByTense(weekday.Value, Clear/2) // a headline without a verb announces
		}
		return m.ByTense(weekday.Value, 0)
	},
	Examples: `
		बैठक शुक्रवार को होगी => 03-13
		पुलिस ने शुक्रवार को बताया => 03-06
		अगले सोमवार => 03-16
		पिछले हफ्ते सोमवार को => 03-02
		வெள்ளிக்கிழமை வெளியாகிறது => 03-13
		சனிக்கிழமையன்று நடந்தது => 03-07
		வரும் வெள்ளி வெளியீடு => 03-13
		വിധി വെള്ളിയാഴ്ച പറയുമെന്ന് കോടതി => 03-13
		ശനിയാഴ്ചയുണ്ടായ അപകടം => 03-07
		കഴിഞ്ഞ ഞായറാഴ്ച => 03-08
		हर सोमवार व्रत =>
		जुलाई के पहले शुक्रवार को =>
		செவ்வாய் கிரகத்தில் நீர் =>
		ഇന്ത്യക്ക് വെള്ളി =>
		ഞായറാഴ്ചകളിൽ അവധി =>`,
}}

func withWeekday(m *Match) Result {
	date, weekday := m.Date(m.Get(Date)), m.Get(Weekday).Value
	if mirrored := 2*m.Today - date.Day; date.Kind == doc.Relative && int(mirrored.Weekday()) == weekday {
		return On(mirrored, doc.Weekday, 0) // the weekday says which कल
	}
	if int(date.Day.Weekday()) != weekday && (!date.Has(HasDay) || m.Get(Sign).Is(And|Stop|Dash)) {
		return Result{}
	}
	return WithWeekday(m)
}
