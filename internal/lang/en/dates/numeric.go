package dates

import (
	"strings"
	"time"

	. "twical/internal/nlp/temporal/rule"
)

var numericRules = []Rule{{
	Name:    "three numbers",
	Pattern: []Class{Numeric},
	Build:   FullFigures,
	Examples: `
		shows added 4/17/2026 4/25/2026 => 04-17 04-25
		since 2026-03-01 => 03-01
		at 2026-03-01T10:00:00Z => 03-01
		on 27.03.26 => 03-27
		on 06.04.2026 => 04-06
		on 25/12/25 => 2025-12-25
		born 7/4/76 => 1976-07-04
		@day-first on 3/4/2026 => 04-03
		@never on 3/4/2026 or 3/5 => 03-04
		version 1.2.10 is out =>
		a 4-4-2 against a 10-2-1 side =>
		open 24/7/365 =>
		call 555-123-4567 =>
		13/13/2026 =>`,
}, {
	Name:    "two numbers",
	Pattern: []Class{Numeric},
	Build: func(m *Match) Result {
		f := m.Figures(m.Head())
		if f.Count != 2 || f.Separator != '/' || m.After(1).Is(Counted) || m.After(1).Is(of|Unit) || m.After(1).Is(Glued) && (!m.After(1).Is(Dash) || isRatio(f.Parts[0], f.Parts[1]) && !m.After(2).Is(Number|Numeric)) {
			return Result{}
		}
		r := m.FromFigures(f)
		if !r.Found() {
			return r
		}
		before, after := neighbour(m.Before), neighbour(m.After)
		top, bottom := f.Parts[0], f.Parts[1]
		beside := before.Is(Weekday|Relative|Date) || after.Is(Weekday) || after.Is(Numeric) && m.After(1).Is(Dash|To)
		timed := before.Is(Meridiem) || after.Is(Clock) || after.Is(at) && m.After(2).Is(Clock|Day)
		led := m.Before(1).Is(leads)
		padded := f.Widths[0] == 2 && top < 10 || f.Widths[1] == 2 && bottom < 10
		switch {
		case top == 24 && bottom == 7 && !m.Before(1).Is(Weekday) && m.Distance(r.Day) > 0 && (!m.DayFirst || !m.Before(1).Is(on)):
			return Result{}
		case top == 9 && bottom == 11 && !m.DayFirst && !beside && !timed && (m.Tense() < Clear || !led || m.Distance(r.Day) > 3*Months):
			return Exactly(2001, time.September, 11, 0)
		case beside && (m.Distance(r.Day) <= 2*Months || !isRatio(top, bottom)), timed && (!isRatio(top, bottom) || !m.Before(1).Is(function) || led):
			return r
		case r.Day == m.Today && bottom > 4, padded && m.Distance(r.Day) <= 6*Months:
			return r
		case followsMove(m), isArrow(m, m.After(1)) && m.After(2).Is(Numeric) && !isRatio(top, bottom), isArrow(m, m.Before(1)) && m.Before(2).Is(Date):
			return r
		case isRatio(top, bottom):
			if led && (m.Before(1).Is(on|until) || m.Distance(r.Day) <= 2*Months) && (closes(m.After(1)) && !m.After(1).Is(a|the) || m.Distance(r.Day) <= Months) {
				return r
			}
		case led && (m.Before(1).Is(on|until) || m.Distance(r.Day) <= 4*Months), m.Distance(r.Day) <= 45, m.Seen&Date != 0 && m.Distance(r.Day) <= 4*Months:
			return r
		}
		return Result{}
	},
	Examples: `
		the special airs 4/15 => 04-15
		tickets on 3/4 => 03-04
		@day-first tickets on 3/4 => 04-03
		next episode (23/3) => 03-23
		see you there, 05/04 => 05-04
		Leeds 4/14; York 6/15 => 04-14 06-15
		Fri 3/4 => 04-03
		10/2 at 8pm => 10-02
		on tour 3/20-3/22 => 03-20 03-21 03-22
		a film about 9/11 => 2001-09-11
		@2026-09-01 class starts on 9/11 at 10am => 09-11
		postponed to 9/30 => 09-30
		playing 24/7 =>
		about 3/4 of the stadium left =>
		add 1/2 cup =>
		cut on 3/4-inch board =>
		a long thread (2/3) =>
		loved it, 4/5 =>
		a solid 4/10 =>
		he went 11/28 from the field =>
		it is 50/50 =>`,
}}

// neighbour returns the next piece on one side, past a comma, bracket or the like.
func neighbour(side func(int) Piece) Piece {
	p := side(1)
	if p.Is(Sign|Dash) && !p.Is(at) {
		return side(2)
	}
	return p
}

func isArrow(m *Match, p Piece) bool {
	return p.Is(Sign) && (strings.ContainsAny(m.Word(p), "➡→➜⇒") || strings.HasSuffix(m.Word(p), "->"))
}

// isRatio reports whether two numbers look like a fraction, a rating or a place in a thread.
func isRatio(top, bottom int) bool { return top <= bottom && bottom <= 10 }
