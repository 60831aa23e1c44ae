package merge

import (
	"slices"

	"twical/internal/count"
	"twical/internal/lexicon"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Story is one entry of the calendar: an event on its own days, and its echoes on others.
type Story struct {
	// Peak is the best attested of its days.
	Peak *Event
	// Run is the days on which it takes place, in order, with the peak among them.
	Run []*Event
	// Echoes are nearby days that posts gave by mistake, such as by "today" on the morning after.
	Echoes []*Event

	Status calendar.EventStatus
	// PreviousDate is the day that a rescheduled event left, if it is known.
	PreviousDate *post.Day

	// elsewhere is the events within reach, outside the story, that have its head among their names, nearest first.
	elsewhere []*Event
}

// link joins an event to a better attested day of the same entity. Without one, to is nil.
type link struct {
	to  *Event
	run bool // the event lasts for both days; otherwise this one is an echo
}

// A story's days lie within maxSpread of its peak, and a link spans at most maxLink days. So making
// a day's stories reads no day further off than 2*maxSpread + maxLink, which is within count.Reach.
const (
	maxSpread = 6
	maxLink   = 3
)

// storyFrom returns the story whose first day e is, or nil.
func (m *Merger) storyFrom(e *Event) *Story {
	peak, running := m.peakOf(e, e.Day.Date)
	if peak == nil || !running || m.isWeekEcho(peak) {
		return nil
	}
	s := &Story{Peak: peak, Run: []*Event{peak}}
	for _, step := range [...]post.Day{-1, 1} {
		for gap := step; -maxSpread <= gap && gap <= maxSpread; gap += step {
			other := m.eventOf(peak, gap)
			if other == nil {
				break
			}
			switch top, running := m.peakOf(other, peak.Day.Date); {
			case top != peak:
			case running:
				s.Run = append(s.Run, other)
			default:
				s.Echoes = append(s.Echoes, other)
			}
		}
		if other := m.eventOf(peak, step*count.Week); other != nil && other.Head().Has(peak.Head().Forms[0].Key) && echoesWeek(other, peak) {
			s.Echoes = append(s.Echoes, other)
		}
	}
	slices.SortFunc(s.Run, func(a, b *Event) int { return a.Day.Compare(b.Day) })
	if s.Run[0] != e {
		return nil
	}
	for gap := post.Day(1); gap <= count.Reach; gap++ {
		for _, step := range [...]post.Day{-gap, gap} {
			other := m.eventOf(peak, e.Day.Date+step-peak.Day.Date)
			if other != nil && !slices.Contains(s.Run, other) && !slices.Contains(s.Echoes, other) {
				s.elsewhere = append(s.elsewhere, other)
			}
		}
	}
	return s
}

// BusiestOtherDays returns the most voices that the head has on one day before the story, and on one after it.
func (s *Story) BusiestOtherDays() (before, after count.Weight) {
	for _, e := range s.elsewhere {
		if voices := e.nameOf(s.Peak.Head()).Voices; e.Day.Date < s.Peak.Day.Date {
			before = max(before, voices)
		} else {
			after = max(after, voices)
		}
	}
	return before, after
}

// significantG2 is the G² that chance exceeds once in twenty times.
const significantG2 = 3.84

// isAttested reports whether the story is an entry. It needs count.MinPosts posts, or one that announces
// it with its date written out and a word for a happening. If the entity is mostly named with other
// days, this one must also stand out from them, or be written out.
func (s *Story) isAttested() bool {
	head := s.Peak.Head()
	if head.Posts < count.MinPosts {
		isListed := func(p count.Tally) bool { return lexicon.KindOf(p.Text) != nil }
		return head.Dating.Announced > 0 && slices.ContainsFunc(head.Forms[0].Phrases, isListed)
	}
	return s.G2() >= significantG2 || head.Focus() >= 0.25 || head.Dating.Explicit > 0
}

// G2 returns the association of the story's best day.
func (s *Story) G2() float64 {
	best := s.Peak.G2()
	for _, e := range slices.Concat(s.Run, s.Echoes) {
		best = max(best, e.G2())
	}
	return best
}

// peakOf follows e's links to their end, and reports whether all of them were runs. It returns nil
// if they lead further than maxSpread from a day.
func (m *Merger) peakOf(e *Event, near post.Day) (peak *Event, running bool) {
	running = true
	for max(e.Day.Date-near, near-e.Day.Date) <= maxSpread {
		l := m.linkOf(e)
		if l.to == nil {
			return e, running
		}
		e, running = l.to, running && l.run
	}
	return nil, false
}

// eventOf returns the event, some days from e, that has e's head among its names, or nil.
func (m *Merger) eventOf(e *Event, gap post.Day) *Event {
	there := m.eventsOn(count.Day{Lang: e.Day.Lang, Date: e.Day.Date + gap})
	for _, f := range e.Head().Forms {
		if other, ok := there.byKey[f.Key]; ok {
			return other.event
		}
	}
	return nil
}

// linkOf finds the neighbouring day that e echoes or continues. It looks past a quieter day,
// since the middle of a run is often less talked of than its ends.
func (m *Merger) linkOf(e *Event) link {
	if e.link != nil {
		return *e.link
	}
	e.link = &link{}
	for _, step := range [...]post.Day{-1, 1} {
		for gap := step; -maxLink <= gap && gap <= maxLink; gap += step {
			other := m.eventOf(e, gap)
			if other == nil || statusesDiffer(e, other) {
				break
			}
			here, there := e.Head(), other.nameOf(e.Head())
			// A great event has many minor names, and what they do on the days around it is not that event.
			if isMinor := 8*there.Voices < other.Head().Voices; isMinor && 4*here.Voices >= there.Voices {
				break
			}
			if other.outweighs(e) && there.Dating.Attested >= here.Dating.Attested {
				if run, same := relate(here, there); same && (run || gap == step) && (e.link.to == nil || other.outweighs(e.link.to)) {
					*e.link = link{other, run}
				}
				break
			}
			if 3*there.Voices < here.Voices {
				break
			}
		}
	}
	return *e.link
}

// outweighs reports whether e is better attested than o. Ties go to the earlier day, so that links never form a
// loop.
func (e *Event) outweighs(o *Event) bool {
	a, b := e.Head().Dating.Attested, o.Head().Dating.Attested
	return a > b || a == b && e.Day.Date < o.Day.Date
}

func (m *Merger) isWeekEcho(e *Event) bool {
	return slices.ContainsFunc([]post.Day{-count.Week, count.Week}, func(gap post.Day) bool {
		other := m.eventOf(e, gap)
		return other != nil && echoesWeek(e, other)
	})
}
