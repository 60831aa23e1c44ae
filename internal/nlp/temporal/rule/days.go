package rule

import (
	"time"

	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// valid returns the day with that date, unless there is none, as for 30 February.
func valid(year int, month time.Month, day int) (post.Day, bool) {
	if month < time.January || month > time.December || day < 1 {
		return 0, false
	}
	d := post.NewDay(year, month, day)
	return d, day <= 28 || d < post.NewDay(year, month+1, 1)
}

// Exactly returns a date that was written in full.
func Exactly(year int, month time.Month, day int, form Form) Result {
	d, ok := valid(year, month, day)
	if !ok {
		return Result{}
	}
	return On(d, doc.Explicit, form|HasDay|HasYear)
}

// from returns the first such day of the year within a year and a day of start.
func from(start post.Day, month time.Month, day int) (post.Day, bool) {
	year := start.Time().Year()
	if d, ok := valid(year, month, day); ok && d >= start {
		return d, true
	}
	d, ok := valid(year+1, month, day)
	return d, ok && d-start <= Years+1
}

// InNearestYear picks the year of a date that was written without one. The tense around it moves the choice
// towards the past or the future. But a date close to today is kept whatever the tense, since the verb may be
// about something else: "they announced a show for May 3".
func (m *Match) InNearestYear(month time.Month, day int, form Form) Result {
	const closeBehind, evenBehind, imminent, closeAhead = 60, 150, 21, 90
	d, ok := from(m.Today-evenBehind, month, day)
	if !ok || d < m.Today-closeBehind || d > m.Today+imminent {
		switch tense := m.Tense(); {
		case tense <= -Certain:
			d, ok = from(m.Today+imminent-Years, month, day)
		case tense <= -2*Clear+2: // a nearby verb, and not a participle or a hint
			d, ok = from(m.Today+closeAhead-Years, month, day)
		case tense >= Clear:
			d, ok = from(m.Today-closeBehind, month, day)
		}
	}
	if !ok {
		return Result{}
	}
	return On(d, doc.Explicit, form|HasDay)
}

// InMonth returns a day of the month that is so many months after that of near.
func InMonth(near post.Day, months, day int) Result {
	year, month, _ := near.Time().Date()
	year, month, _ = post.NewDay(year, month+time.Month(months), 1).Time().Date()
	d, ok := valid(year, month, day)
	if !ok {
		return Result{}
	}
	return On(d, doc.Explicit, HasDay)
}

// InNearestMonth returns a date that was written as a day of the month alone.
func (m *Match) InNearestMonth(day int, tense Tense) Result {
	behind := post.Day(7)
	if tense <= -Clear {
		behind = 27
	} else if tense >= Clear {
		behind = 0
	}
	for months := -1; months <= 2; months++ {
		if r := InMonth(m.Today, months, day); r.Found() && r.Day >= m.Today-behind {
			return r
		}
	}
	return Result{}
}

// OnOrAfter returns the first such weekday from start on.
func OnOrAfter(start post.Day, weekday int) post.Day {
	return start + post.Day((weekday-int(start.Weekday())+Weeks)%Weeks)
}

// InWeek returns a weekday in the Monday-to-Sunday week that is so many weeks from today's.
func (m *Match) InWeek(weeks, weekday int) post.Day {
	monday := OnOrAfter(m.Today-6, int(time.Monday))
	return OnOrAfter(monday, weekday) + post.Day(weeks*Weeks)
}

// lean is the prior tense of a bare weekday, by how many days ahead it is. At 6 it points back, because people
// speak of yesterday more often than of the day six days ahead.
var lean = [Weeks]Tense{0, 3, 2, 2, 1, 0, -2}

// ByTense returns today if it is that weekday, and else the last or the next, as the tense says.
// The extra tense is what the rule itself knows.
func (m *Match) ByTense(weekday int, extra Tense) Result {
	next := OnOrAfter(m.Today, weekday)
	if next == m.Today {
		return On(next, doc.Weekday, 0)
	}
	tense := m.Tense() + extra + lean[next-m.Today]
	if tense < 0 {
		next -= Weeks
	}
	if -Clear < tense && tense < Clear {
		return On(next, doc.GuessedWeekday, 0)
	}
	return On(next, doc.Weekday, 0)
}

// Shift returns the day so many units after start. A month after 31 January is February's last day.
func Shift(start post.Day, count, unit int) post.Day {
	switch unit {
	case Years:
		count *= 12
	case Months:
	default:
		return start + post.Day(count*unit)
	}
	year, month, day := start.Time().Date()
	month += time.Month(count)
	return min(post.NewDay(year, month, day), post.NewDay(year, month+1, 0))
}

// Distance returns the days between a day and today.
func (m *Match) Distance(day post.Day) int { return int(max(day-m.Today, m.Today-day)) }
