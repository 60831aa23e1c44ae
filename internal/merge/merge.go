// Package merge decides which counted pairs of an entity and a day are one event.
//
// It works in three steps, and each has a type. Within a day, the Forms in which one entity is
// written become a Name. Names that share their posts become an Event. Across days, an event's
// further days and its echoes join it in a Story, which is one entry of the calendar.
package merge

import (
	"twical/internal/count"
)

// Merger makes the stories of some days. It is not safe for concurrent use.
type Merger struct{ days map[count.Day]*DayEvents }

// New returns a Merger of some days' shortlists.
func New(lists []count.Shortlist) *Merger {
	m := &Merger{map[count.Day]*DayEvents{}}
	for _, list := range lists {
		m.Add(Group(list))
	}
	return m
}

// Add adds a day. It must come before the stories of any day within count.Reach of it are asked for.
func (m *Merger) Add(events *DayEvents) { m.days[events.Day] = events }

// Forget drops the days that no further story needs. They must not be added again.
func (m *Merger) Forget(passed func(count.Day) bool) {
	for day, forgotten := range m.days {
		if passed(day) {
			delete(m.days, day)
			for _, e := range forgotten.events {
				e.link = nil // or a chain of links would keep every earlier day in memory
			}
		}
	}
}

var noEvents DayEvents

func (m *Merger) eventsOn(day count.Day) *DayEvents {
	if events := m.days[day]; events != nil {
		return events
	}
	return &noEvents
}

// Stories returns the stories that begin on a day. The shortlists must cover count.Reach days on each side of it.
func (m *Merger) Stories(day count.Day) []*Story {
	var stories []*Story
	for _, e := range m.eventsOn(day).events {
		if s := m.storyFrom(e); s != nil && s.isAttested() && s.settleStatus() {
			stories = append(stories, s)
		}
	}
	return stories
}

// Share returns part divided by whole, or 0 if there is nothing.
func Share(part, whole count.Weight) float64 { return float64(part) / float64(max(whole, 1)) }

// fewVoices is the support below which chance explains much of what a name's posts say.
const fewVoices = 4 * count.Voice
