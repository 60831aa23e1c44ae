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

// replaces reports whether an event has moved from one day to another, although too few posts
// name both days. The old day was then postponed, or people stopped naming it when the move was reported.
func replaces(moved, old *Event) bool {
	news, was := moved.reported(), old.reported()
	if news.status != calendar.Rescheduled || differInPlace(moved.Head(), old.Head()) {
		return false
	}
	if news.other != nil {
		return *news.other == old.Day.Date
	}
	if was.isOff() {
		return was.other == nil && was.status == calendar.Postponed
	}
	// An act with many dates has not moved them all.
	const minFocus = 0.1
	wasAhead := post.DayOf(news.since) < old.Day.Date
	return wasAhead && old.Head().Voices >= fewVoices && old.Head().Focus() >= minFocus && old.Head().fellSilent(news.since)
}

// fellSilent reports whether hardly anyone has named the day since some time.
func (n *Name) fellSilent(since time.Time) bool {
	later := slices.DeleteFunc(slices.Clone(n.latest()), func(p count.Sampled) bool { return p.CreatedAt.Before(since) })
	return len(later) < recentPosts && 5*count.Weight(len(later))*count.Voice <= n.Voices
}
