package rank

import (
	"slices"

	"twical/internal/count"
	"twical/shared/post"
)

// story is one entry: an event on its own days, and its echoes on others.
type story struct {
	peak   *event
	run    []*event // in order, the peak among them
	echoes []*event
}

// link joins an event to a better attested day of the same entity. Without one, to is nil.
type link struct {
	to  *event
	run bool // the event lasts for both days; otherwise this one is an echo
}

// A story's days lie within maxSpread of its peak, and a link spans at most maxLink days. So the
// ranking of a day reads no day further than 2*maxSpread + maxLink, which is count.Reach.
const (
	maxSpread = 6
	maxLink   = 3
)

// storyFrom returns the story whose first day e is, if there is one.
func (r *ranker) storyFrom(e *event) (story, bool) {
	peak, running := r.peakOf(e, e.day.Date)
	if peak == nil || !running || r.isWeekEcho(peak) {
		return story{}, false
	}
	s := story{peak: peak, run: []*event{peak}}
	for _, step := range [...]post.Day{-1, 1} {
		for gap := step; -maxSpread <= gap && gap <= maxSpread; gap += step {
			other := r.eventOf(peak, gap)
			if other == nil {
				break
			}
			switch top, running := r.peakOf(other, peak.day.Date); {
			case top != peak:
			case running:
				s.run = append(s.run, other)
			default:
				s.echoes = append(s.echoes, other)
			}
		}
		if other := r.eventOf(peak, step*count.Week); other != nil && other.head().has(peak.head().forms[0].Key) && echoesWeek(other, peak) {
			s.echoes = append(s.echoes, other)
		}
	}
	slices.SortFunc(s.run, func(a, b *event) int { return a.day.Compare(b.day) })
	return s, s.run[0] == e
}

// peakOf follows e's links to their end, and reports whether all of them were runs. It returns nil
// if they lead further than maxSpread from a day.
func (r *ranker) peakOf(e *event, near post.Day) (peak *event, running bool) {
	running = true
	for max(e.day.Date-near, near-e.day.Date) <= maxSpread {
		l := r.linkOf(e)
		if l.to == nil {
			return e, running
		}
		e, running = l.to, running && l.run
	}
	return nil, false
}

// eventOf returns the event, some days from e, that has e's head entity among its names.
func (r *ranker) eventOf(e *event, gap post.Day) *event {
	there := r.eventsOn(count.Day{Lang: e.day.Lang, Date: e.day.Date + gap})
	for _, f := range e.head().forms {
		if other, ok := there.byKey[f.Key]; ok {
			return other.event
		}
	}
	return nil
}

// linkOf finds the neighbouring day that e echoes or continues. It looks past a quieter day,
// since the middle of a run is often less talked of than its ends.
func (r *ranker) linkOf(e *event) link {
	if e.link != nil {
		return *e.link
	}
	e.link = &link{}
	for _, step := range [...]post.Day{-1, 1} {
		for gap := step; -maxLink <= gap && gap <= maxLink; gap += step {
			other := r.eventOf(e, gap)
			if other == nil {
				break
			}
			here, there := e.head(), other.nameOf(e.head())
			if other.outweighs(e) && there.attested() >= here.attested() {
				if run, same := relate(here, there); same && (run || gap == step) && (e.link.to == nil || other.outweighs(e.link.to)) {
					*e.link = link{other, run}
				}
				break
			}
			if 3*there.voices < here.voices {
				break
			}
		}
	}
	return *e.link
}

// outweighs is a strict order, so that links never form a loop.
func (e *event) outweighs(o *event) bool {
	a, b := e.head().attested(), o.head().attested()
	return a > b || a == b && e.day.Date < o.day.Date
}

// attested is how well the posts prove the name's day.
func (n *name) attested() float64 { return n.dating.Attested.Voices() }

func (r *ranker) isWeekEcho(e *event) bool {
	return slices.ContainsFunc([]post.Day{-count.Week, count.Week}, func(gap post.Day) bool {
		other := r.eventOf(e, gap)
		return other != nil && echoesWeek(e, other)
	})
}
