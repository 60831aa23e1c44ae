package rule

import (
	"time"

	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// LaterDay builds the Day that follows a Date and shares its month: the 5 of "March 3-5".
func LaterDay(m *Match) Result {
	first := m.Date(m.Get(Date))
	if year, ok := m.year(Day); ok {
		*first = first.InYear(year)
	}
	return first.Later(m.Get(Day).Value)
}

// Later returns a later day of the date's month. A smaller number is in the next month if that
// is close, as in "March 30-2".
func (r Result) Later(day int) Result {
	later := InMonth(r.Day, 0, day)
	if !later.Found() || later.Day <= r.Day {
		if later = InMonth(r.Day, 1, day); later.Day-r.Day >= Weeks {
			return Result{}
		}
	}
	later.Form = r.Form
	return later
}

// EarlierDay builds the Day that comes before a Date and shares its month: the 3 of "3-5 March".
func EarlierDay(m *Match) Result {
	last, day := m.Date(m.Get(Date)), m.Get(Day).Value
	r := InMonth(last.Day, 0, day)
	if !r.Found() || r.Day >= last.Day {
		if r = InMonth(last.Day, -1, day); last.Day-r.Day >= Weeks {
			return Result{}
		}
	}
	r.Form = last.Form
	return r
}

// InYear moves a date to a year, if that year has it.
func (r Result) InYear(year int) Result {
	_, month, day := r.Day.Time().Date()
	if moved := Exactly(year, month, day, r.Form); moved.Found() {
		return moved
	}
	return r
}

// Range builds the days from the pattern's first Date to its Final one. An end that was written
// with less is read from the other: "Friday to Monday", "Dec 30 - Jan 2, 2031".
func Range(m *Match) Result {
	first, last := *m.Date(m.Get(Date)), *m.Date(m.Final())
	if first.Until > first.Day || last.Until > last.Day {
		return Result{}
	}
	_, month, day := last.Day.Time().Date()
	switch {
	case last.Kind == doc.Weekday || last.Kind == doc.GuessedWeekday:
		if last.Day <= first.Day || last.Day-first.Day > Weeks && first.Kind != doc.Relative {
			last.Day = OnOrAfter(first.Day+1, int(last.Day.Weekday()))
		}
	case last.Has(HasYear) && first.Has(HasDay) && !first.Has(HasYear):
		year := last.Day.Time().Year()
		if first = first.InYear(year); first.Day > last.Day {
			first = first.InYear(year - 1)
		}
	case last.Has(HasDay) && !last.Has(HasYear):
		if d, ok := from(first.Day, month, day); ok && d-first.Day < 10*Months {
			last.Day = d
		}
	}
	if last.Day <= first.Day {
		return Result{}
	}
	first.Until = last.Day
	if last.Kind == doc.Relative {
		first.Kind = doc.Relative
	}
	return first
}

// WithWeekday builds a Date that is written beside its Weekday. If the two disagree, the weekday
// settles whatever was left open: the order of figures, the month, the year or the author's zone.
func WithWeekday(m *Match) Result {
	m.closeBracket()
	r, weekday := *m.Date(m.Get(Date)), time.Weekday(m.Get(Weekday).Value)
	if r.Day.Weekday() == weekday {
		if r.Kind == doc.Relative {
			r.Kind = doc.Weekday
		}
		return r
	}
	year, month, day := r.Day.Time().Date()
	var others [3]Result
	switch {
	case r.Kind == doc.Relative:
		others = [3]Result{On(r.Day-1, doc.Weekday, 0), On(r.Day+1, doc.Weekday, 0)}
	case r.Has(Swappable) && r.Has(HasYear):
		others[0] = Exactly(year, time.Month(day), int(month), 0)
	case r.Has(Swappable):
		others[0] = m.InNearestYear(time.Month(day), int(month), 0)
	case r.Has(HasYear):
	case r.Has(MonthFirst | MonthLast):
		// Try another year only if the date is far off. For a near date, a weekday that is wrong by one day is
		// likelier.
		if m.Distance(r.Day) > 2*Months {
			others = [3]Result{r.InYear(year + 1), r.InYear(year - 1)}
		}
	case r.Has(HasDay):
		others = [3]Result{InMonth(r.Day, 1, day), InMonth(r.Day, -1, day), InMonth(r.Day, 2, day)}
	}
	for _, other := range others {
		if other.Found() && other.Day.Weekday() == weekday && (r.Has(HasYear) || m.Distance(other.Day) < Years) {
			other.Form = r.Form
			return other
		}
	}
	if !r.Has(HasDay) {
		return Result{}
	}
	return r
}

// Restated builds one date from two that name the same day: "tomorrow, March 11". If they are a
// day apart, the zone was guessed wrong, and the written date stands.
func Restated(m *Match) Result {
	relative, written := *m.Date(m.Get(Date)), *m.Date(m.Final())
	if written.Kind == doc.Relative {
		relative, written = written, relative
	}
	slack := post.Day(1)
	if m.ZoneKnown {
		slack = 0
	}
	if relative.Kind != doc.Relative || !written.Has(HasDay) || max(relative.Day-written.Day, written.Day-relative.Day) > slack {
		return Result{}
	}
	m.closeBracket()
	return written
}

// closeBracket takes in the end of "Friday (March 13)".
func (m *Match) closeBracket() {
	if m.Word(m.Get(Sign)) == "(" && m.Word(m.After(1)) == ")" {
		m.end++
	}
}
