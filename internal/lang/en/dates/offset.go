package dates

import (
	"twical/internal/nlp/doc"
	. "twical/internal/nlp/temporal/rule"
)

var offsetRules = []Rule{{
	Name:    "so long from a date",
	Pattern: []Class{Number | a | the | Optional, Unit, from | after | before | ago | on, Comma | Optional, Date},
	Build: func(m *Match) Result {
		n, ok := count(m)
		link, unit, base := m.Get(from), m.Get(Unit), *m.Date(m.Final())
		switch {
		case !ok && (unit.Value != Days || unit.Is(plural) || m.Head().Is(Number)), m.Get(Comma).Exists() && !link.Is(ago):
			return Result{}
		case link.Is(on) && (unit.Value != Weeks || base.Has(HasDay) || base.Day < m.Today || m.Before(1).Is(leads|function) && !m.Before(1).Is(is)):
			return Result{}
		case link.Is(after|before) && unit.Value != Days && m.Head().Is(the), link.Is(from) && !ok:
			return Result{}
		case link.Is(ago) && base.Has(HasDay), m.Before(1).Is(more):
			return Result{}
		case link.Is(from) && base.Day > m.Today && (base.Kind == doc.Holiday || base.Kind == doc.Explicit) && m.Tense() < 2*Clear:
			return Result{} // "we are 21 days from Easter" says how far off that day is
		case link.Is(ago | before):
			n = -n
		}
		return On(Shift(base.Day, n, unit.Value), base.Kind, base.Form&HasYear)
	},
	Examples: `
		on sale the day after tomorrow => 03-12
		@2026-03-01 it reopened the day before yesterday => 02-27
		three weeks from tomorrow => 04-01
		we are 26 days from Easter => 04-05
		a week on Friday => 03-20
		2 days before May 1st => 04-29
		ten years ago today => 2016-03-10
		@2026-01-31 a month from today => 02-28
		@2028-02-29 one year ago today => 2027-02-28
		one more day before Easter => 04-05
		a long day on Friday => 03-13
		days after yesterday's storm => 03-09`,
}, {
	Name:    "a week today",
	Pattern: []Class{a, Unit, Date},
	Build: func(m *Match) Result {
		base, unit, before := m.Date(m.Final()), m.Get(Unit), m.Before(1)
		// "It has been a week today" speaks of today.
		if unit.Value != Weeks && unit.Value != 2*Weeks || base.Kind != doc.Relative || base.Day < m.Today || before.Exists() && !before.Is(is|Sign|leads) {
			return Result{}
		}
		return On(Shift(base.Day, 1, unit.Value), base.Kind, 0)
	},
	Examples: `
		the show is a week tomorrow => 03-18
		it has been a week today => 03-10`,
}, {
	Name:    "in so many days",
	Pattern: []Class{in, cue | Optional, Number | a, more | Optional, Unit},
	Build: func(m *Match) Result {
		n, ok := count(m)
		unit := m.Final()
		if !ok || unit.Value != Days && !m.Get(cue).Exists() || n == 1 && unit.Value == Days && m.Tense() < 2*Clear ||
			m.After(1).Is(of) || m.Tense() <= -Clear || isDuration(m) {
			return Result{}
		}
		return On(Shift(m.Today, n, unit.Value), doc.Relative, 0)
	},
	Examples: `
		the album is out in 3 days => 03-13
		we leave in exactly two weeks => 03-24
		we leave in two weeks =>
		they built/VBD it in 3 days =>
		I haven't slept in 3 days =>
		the third win in 10 days =>
		three posts in a day =>`,
}, {
	Name:    "so many days ago or to go",
	Pattern: []Class{Number | a, more | Optional, Unit, ago | away | until},
	Build: func(m *Match) Result {
		n, ok := count(m)
		unit, link := m.Get(Unit), m.Final()
		switch {
		case !ok, unit.Value != Days && m.Word(m.Before(1)) != "exactly" && (unit.Value != Weeks || m.Word(link) != "from"),
			m.Before(1).Is(Unit) || m.Before(1).Is(And|Comma) && m.Before(2).Is(Unit), m.Head().Is(a) && m.Word(link) == "to", m.Before(1).Is(Dash|To) && m.Before(2).Is(Number),
			isRough(m):
			return Result{}
		case link.Is(ago):
			n = -n
		case m.After(1).Is(Date), link.Is(until) && m.After(2).Is(Date):
			return Result{}
		case link.Is(until):
			m.EndAt(Unit)
		}
		return On(Shift(m.Today, n, unit.Value), doc.Relative, 0)
	},
	Examples: `
		it closed 3 days ago => 03-07
		exactly a year ago => 2025-03-10
		5 more days until the final => 03-15
		two weeks from now => 03-24
		two sleeps to go => 03-12
		4 days until Friday => 03-13
		it closed 3 years ago =>
		1 month and 21 days ago =>
		we are just over 30 days away =>
		less than 5 days to go =>
		2-3 days ago =>`,
}}

// count returns the match's number of units, where "a" is one.
func count(m *Match) (int, bool) {
	const most = 1000
	p := m.Get(Number)
	if p.Is(Number) {
		return p.Value, !p.Is(Ordinal) && p.Value <= most
	}
	return 1, p.Is(a)
}

// isRough reports a count that is only a bound or a guess: "over 30 days".
func isRough(m *Match) bool {
	switch m.Word(m.Before(1)) {
	case "over", "under", "than", "about", "nearly", "almost", "roughly":
		return true
	}
	return false
}

// isDuration reports whether "in 3 days" says how long something took or has not happened.
func isDuration(m *Match) bool {
	for n := 1; n <= 6 && m.Before(n).Exists() && !m.Before(n).Is(Stop|Future); n++ {
		p := m.Before(n)
		switch m.Word(p) {
		case "n't", "havent", "hasnt", "never", "times", "twice", "most", "%", "gain", "lose", "best", "worst":
			return true
		}
		if p.Is(Ordinal) && !m.Before(n-1).Is(is) && m.Tense() < Clear || p.Is(Number) && n > 1 && !m.Before(n-1).Is(function) && m.Tense() < Clear {
			return true
		}
	}
	return false
}
