package rule

import (
	"time"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/holiday"
	"twical/shared/post"
)

// year returns the match's Year, unless it is a quantity, which it gives back: "May 3, 2000 seats".
func (m *Match) year(endOtherwise Class) (int, bool) {
	year := m.Get(Year)
	if year.Exists() && year == m.Final() && m.After(1).Is(Counted|Unit) && m.Timed && m.Today.Time().Year() != year.Value {
		m.EndAt(endOtherwise)
		return 0, false
	}
	return year.Value, year.Exists()
}

// DayAndMonth builds the date of a pattern with a Day, a Month and an optional Year at its end.
// An impossible date is swallowed, so that no later rule reads a part of it.
func (m *Match) DayAndMonth(form Form) Result {
	month, day, last := time.Month(m.Get(Month).Value), m.Get(Day).Value, Day
	if form == MonthLast {
		last = Month
	}
	var r Result
	if next := m.After(1); next.Is(Number) && !next.Is(Year) && 1000 < next.Value && next.Value < firstYear && next.Value%100 > 59 {
		return Swallow // a year before the first, which cannot be an hour such as 1430
	}
	if year, ok := m.year(last); ok {
		r = Exactly(year, month, day, form)
	} else {
		r = m.InNearestYear(month, day, form)
	}
	if !r.Found() {
		return Swallow
	}
	return r
}

// FromFigures builds the date of a Numeric piece, in the reader's order or else the only valid one.
// Those who write a date with dots put the day first.
func (m *Match) FromFigures(f Figures) Result {
	if f.Count == 3 && f.Widths[0] == 4 && f.Widths[1] <= 2 && f.Widths[2] <= 2 {
		return Exactly(f.Parts[0], time.Month(f.Parts[1]), f.Parts[2], 0)
	}
	if f.Widths[0] > 2 || f.Widths[1] > 2 {
		return Result{}
	}
	month, day, form := f.Parts[0], f.Parts[1], Form(0)
	if month > 12 || (m.DayFirst || f.Separator == '.') && day <= 12 {
		month, day = day, month
	}
	if day <= 12 {
		form = Swappable
	}
	switch {
	case f.Count == 2:
		return m.InNearestYear(time.Month(month), day, form)
	case f.Widths[2] == 4:
		return Exactly(f.Parts[2], time.Month(month), day, form)
	case f.Widths[2] == 2:
		return Exactly(m.FullYear(f.Parts[2]), time.Month(month), day, form)
	}
	return Result{}
}

// FullYear reads a year of two digits as one from 1969 to 2068, as POSIX does, or else as one
// at most 20 years after the post.
func (m *Match) FullYear(year int) int {
	last := 2068
	if m.Timed {
		last = m.Today.Time().Year() + 20
	}
	return last - ((last-year)%100+100)%100
}

// FullFigures builds a date of three numbers. Scores, versions and phone numbers look the same,
// so without slashes or a full year it must be within two years of the post.
func FullFigures(m *Match) Result {
	f := m.Figures(m.Get(Numeric))
	if f.Count < 3 {
		return Result{}
	}
	r := m.FromFigures(f)
	doubtful := f.Separator != '/' && f.Widths[0] != 4 && f.Widths[2] != 4
	if doubtful && (!m.Timed || m.Distance(r.Day) > 2*Years) {
		return Result{}
	}
	return r
}

// NamedHoliday builds the date of a Holiday piece: that of the match's Year, or else the first
// from so many days ago on.
func (m *Match) NamedHoliday(behind int) Result {
	h := holiday.Holiday(m.Get(Holiday).Value)
	if year, ok := m.year(Holiday); ok {
		return On(h.Next(post.NewDay(year, time.January, 1)), doc.Holiday, HasYear)
	}
	return On(h.Next(m.Today-post.Day(behind)), doc.Holiday, 0)
}
