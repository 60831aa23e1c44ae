package indic

import (
	"cmp"
	"strings"

	. "twical/internal/nlp/temporal/rule"
)

// loneDayRules read a day whose month is not written.
var loneDayRules = []Rule{{
	Name:    "day of the month",
	Pattern: []Class{Day, DayMark},
	Build:   dayAlone,
	Examples: `
		सुनवाई 20 तारीख को होगी => 03-20
		वेतन 25 तारीख को मिला था => 02-25
		கூட்டம் வரும் 5-ஆம் தேதி => 04-05
		கடந்த 20ம் தேதி => 02-20
		യോഗം 20-ാം തീയതി => 03-20
		अगले महीने की 20 तारीख को => 04-20
		हर 5 तारीख को किस्त =>
		திருமண தேதி அறிவிப்பு =>`,
}, {
	Name:    "day of the month, by its ending",
	Pattern: []Class{Dative | DayMark},
	Build: func(m *Match) Result {
		day, before := m.Head(), m.Before(1)
		isHour := before.Is(Daypart|Clock|Decimal) || before.Is(Date|Relative|Weekday) && !m.Before(1).Is(Dative) && !isListed(m) ||
			m.Before(2).Is(Daypart) || m.After(1).Is(Clock|Decimal)
		isScore := m.After(1).Is(Number|Counted) && !m.After(1).Is(Dative) || before.Is(Dash|Number) && !before.Is(Dative) && m.Before(2).Is(Number)
		if !day.Is(Day) || isHour || isScore || day.Is(Spelled) && (day.Value == 1 || m.Tense() < 0) {
			return Result{}
		}
		return dayAlone(m)
	},
	Examples: `
		ബജറ്റ് 24ന് അവതരിപ്പിക്കും => 03-24
		വിധി 9-ന് => 04-09
		പാലം 5ന് തുറന്നു => 03-05
		കായികമേള 15നും 16നും => 03-15 03-16
		മേള മേയ് 10ന് തുടങ്ങി 14ന് അവസാനിക്കും => 05-10 05-14
		അടുത്ത മാസം 20ന് => 04-20
		22ந்தேதி கூட்டம் => 03-22
		യോഗം ഇന്ന് രാവിലെ 11ന് => 03-10
		യോഗം നാളെ 3ന് => 03-11
		ഇന്ത്യ 5ന് 230 =>
		ഉത്സവം മകരം 10ന് =>`,
}, {
	Name:    "day of the month, by the word after it",
	Pattern: []Class{Day, CaseMark | Context},
	Build: func(m *Match) Result {
		// "12 को" is also "twelve of them", as an object.
		endsHeadline := !m.After(2).Exists() || m.After(2).Is(Sign|Hashtag)
		if m.Head().Is(Spelled) || m.Before(1).Is(Number|Dash|From|Daypart) || !endsHeadline && m.Tense() <= 0 {
			return Result{}
		}
		return dayAlone(m)
	},
	Examples: `
		अगली सुनवाई 20 को => 03-20
		नतीजे 15 को आएंगे => 03-15
		पुलिस ने 12 को गिरफ्तार किया =>`,
}, {
	Name:    "day of the month that opens or closes a time",
	Pattern: []Class{Day, From | Until | Context},
	Build: func(m *Match) Result {
		if !m.Final().Is(MarksDay) || m.Head().Is(Spelled) || isHours(m) {
			return Result{}
		}
		return dayAlone(m)
	},
	Examples: `
		സമരം 17 മുതൽ => 03-17
		മേള 20 മുതൽ 22 വരെ => 03-20 03-21 03-22
		ക്ലാസ് രാവിലെ 9 മുതൽ 12 വരെ =>
		10 മുതൽ 15 ശതമാനം വരെ =>`,
}}

// isListed reports whether the piece before the match is a day of a month, and so likelier to
// be followed by another day than by an hour.
func isListed(m *Match) bool {
	before := m.Before(1)
	return before.Is(Date) && m.Date(before).Has(HasDay) && strings.HasSuffix(m.Text(before), "ും")
}

// isHours reports whether "9 from 12 until" is a span of hours or amounts.
func isHours(m *Match) bool {
	for n := 1; n <= 3; n++ {
		if m.Before(n).Is(Daypart|Clock|Decimal) || m.After(n+1).Is(Daypart|Clock|Decimal|Counted|Unit) {
			return true
		}
	}
	isOtherNumber := func(p Piece) bool { return p.Is(Number) && !p.Is(Day) }
	return m.Before(1).Is(Date|Relative|Weekday) || isOtherNumber(m.Before(2)) || isOtherNumber(m.After(2))
}

// dayAlone builds a day that is written without its month. It shares the month of a date
// earlier in the sentence, if there is one.
func dayAlone(m *Match) Result {
	day, before := m.Head().Value, m.Before(1)
	if before.Is(Habit|OtherMonth) || m.Before(2).Is(Habit) {
		return Swallow
	}
	switch {
	case before.Is(DayMark) && before.Is(This):
		return InMonth(m.Today, 0, day)
	case before.Is(DayMark) && before.Is(Next):
		return InMonth(m.Today, 1, day)
	case before.Is(DayMark) && before.Is(Last):
		return InMonth(m.Today, -1, day)
	case before.Is(Last):
		return m.InNearestMonth(day, -Clear)
	case before.Is(Coming | Next):
		return m.InNearestMonth(day, Clear)
	}
	for n := 1; n <= 4; n++ {
		if p := m.Before(n); p.Is(Date) && m.Date(p).Has(HasDay) {
			if r := m.Date(p).Later(day); r.Found() {
				return r
			}
		}
	}
	// A headline without a verb announces what is to come.
	return m.InNearestMonth(day, cmp.Or(m.Tense(), Clear))
}
