package merge

import (
	"slices"
	"time"

	"twical/internal/count"
	"twical/shared/calendar"
	"twical/shared/post"
)

// settleStatus gives the story its status. It returns false if the event has moved to another day,
// which has the entry.
func (s *Story) settleStatus() bool {
	own := s.Peak.reported()
	s.Status = own.status
	switch {
	case own.status == calendar.Postponed && own.other != nil:
		return false
	case own.status == calendar.Rescheduled && own.other != nil:
		s.PreviousDate = own.other
	}
	for _, other := range s.elsewhere {
		if other.nameOf(s.Peak.Head()) != other.Head() {
			continue
		}
		if replaces(other, s.Peak) {
			return false
		}
		if s.PreviousDate == nil && !own.isOff() && replaces(s.Peak, other) {
			s.Status, s.PreviousDate = calendar.Rescheduled, &other.Day.Date
		}
	}
	return true
}

// Left returns the event's name on the day that it has moved from, or nil if that day is not known or not within reach.
func (s *Story) Left() *Name {
	for _, e := range s.elsewhere {
		if s.PreviousDate != nil && e.Day.Date == *s.PreviousDate {
			return e.nameOf(s.Peak.Head())
		}
	}
	return nil
}

// replaces reports whether an event has moved from one day to another, in the case where too few posts name both
// days to say so directly. It has if the old day was reported as postponed, or if people stopped naming the old
// day once the move was reported.
func replaces(moved, old *Event) bool {
	news, was := moved.reported(), old.reported()
	if news.movedSince.IsZero() || differInPlace(moved.Head(), old.Head()) {
		return false
	}
	if news.other != nil {
		return *news.other == old.Day.Date
	}
	if was.isOff() {
		return was.other == nil && was.status == calendar.Postponed
	}
	// If the name has many other dates, as a band on tour does, the move may be that of another date.
	const minFocus = 0.1
	before, now := old.Head(), moved.Head()
	wasAhead := post.DayOf(news.movedSince) < old.Day.Date
	return wasAhead && before.Voices >= fewVoices && 4*now.Voices >= before.Voices && before.Focus() >= minFocus && before.fellSilent(news.movedSince)
}

// fellSilent reports whether no more than a fifth of the name's posts were written since some time.
func (n *Name) fellSilent(since time.Time) bool {
	later := slices.DeleteFunc(slices.Clone(n.Sample()), func(p count.Sampled) bool { return p.CreatedAt.Before(since) })
	return 5*len(later) <= len(n.Sample())
}
