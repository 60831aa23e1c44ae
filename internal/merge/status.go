package merge

import (
	"slices"
	"time"

	"twical/internal/count"
	"twical/internal/nlp/doc"
	"twical/shared/calendar"
	"twical/shared/post"
)

const (
	// minReports is how many independent posts it takes to change an event's status.
	minReports = 2
	// The reports must be among an event's recentPosts newest posts. In a busy event, a few older ones can be
	// about something else, such as a cancelled trip to it.
	recentPosts = 8
	// If at least manyReports of an event's voices report a status, they are taken to be about the event itself.
	manyReports = 0.2
)

// report is what the posts of one day say of their event's status.
type report struct {
	status calendar.EventStatus
	// other is the day that a postponed event moved to, or that a rescheduled one left, if they agree on it.
	other *post.Day
	// movedSince is when posts began to say that the event has moved to this day. It is zero if too few do.
	movedSince time.Time
}

func (r *report) isOff() bool {
	return r.status == calendar.Cancelled || r.status == calendar.Postponed
}

// statusesDiffer reports whether one day of an entity is off and the other is not. Such days are
// never one run, and neither is the other's echo.
func statusesDiffer(a, b *Event) bool { return a.reported().isOff() != b.reported().isOff() }

// reported decides the event's status, from the posts that state one and those written after them.
func (e *Event) reported() *report {
	if e.report != nil {
		return e.report
	}
	e.report = &report{status: calendar.Scheduled}
	head := e.Head()
	reports := head.independent(func(f *Form) []count.Sampled { return f.Reports })
	if len(reports) < minReports {
		return e.report
	}
	posts := AppendIndependent(nil, slices.Concat(reports, head.latest()), len(reports)+2*count.SamplePosts)
	slices.SortStableFunc(posts, func(a, b count.Sampled) int { return b.CreatedAt.Compare(a.CreatedAt) })
	cancelled, postponed, moved := stating(posts, doc.Cancelled), stating(posts, doc.Postponed), stating(posts, doc.Rescheduled)
	off := stating(posts, doc.Cancelled, doc.Postponed)
	switch {
	case len(off) >= minReports && head.isStillOff(off, posts):
		e.report = &report{status: calendar.Postponed, other: head.agreedDay(off, doc.Rescheduled)}
		// An event that is put off and later called off is cancelled.
		calledOffLater := len(cancelled) >= minReports && (len(postponed) == 0 || cancelled[minReports-1].CreatedAt.After(postponed[0].CreatedAt))
		if calledOffLater || len(cancelled) > len(postponed) && e.report.other == nil {
			e.report.status, e.report.other = calendar.Cancelled, nil
		}
	case len(moved) >= minReports:
		e.report.movedSince = moved[len(moved)-1].CreatedAt
		share := head.PartOf(func(f *Form) count.Weight { return f.Statuses[doc.Rescheduled] })
		if previous := head.agreedDay(moved, doc.Postponed, doc.Cancelled); share >= manyReports || previous != nil && !head.IsObservance() {
			e.report.status, e.report.other = calendar.Rescheduled, previous
		}
	}
	return e.report
}

// latest returns the name's newest posts that state no status. It leaves out those that give the day
// only by a holiday's name, since their authors did not say which day that is.
func (n *Name) latest() []count.Sampled {
	posts := slices.Clone(n.independent(func(f *Form) []count.Sampled { return f.Latest }))
	return slices.DeleteFunc(posts, func(p count.Sampled) bool { return p.Dates[p.Date].Kind == doc.Holiday })
}

// stating returns the posts that give their day one of the statuses.
func stating(posts []count.Sampled, statuses ...doc.Status) []count.Sampled {
	return slices.DeleteFunc(slices.Clone(posts), func(p count.Sampled) bool { return !slices.Contains(statuses, p.Dates[p.Date].Status) })
}

// isStillOff reports whether to believe the posts that say an event is cancelled or postponed. Both lists are
// newest first. They are not believed if a larger number of later posts treat the event as on. If they are a small
// share of its posts, they must also be among its newest.
func (n *Name) isStillOff(off, posts []count.Sampled) bool {
	share := n.PartOf(func(f *Form) count.Weight { return f.Statuses[doc.Cancelled] + f.Statuses[doc.Postponed] })
	later := posts[:slices.IndexFunc(posts, func(p count.Sampled) bool { return p.Record == off[0].Record })]
	hasMoved := share >= manyReports/2 && n.agreedDay(off, doc.Rescheduled) != nil
	if hasMoved {
		// The reports give both days. A busy name has other news on the old one, whose "today" does not undo the move.
		later = slices.DeleteFunc(slices.Clone(later), func(p count.Sampled) bool { return p.Dates[p.Date].Kind != doc.Explicit })
	}
	if len(later) > len(off) || len(stating(later, doc.Rescheduled)) >= minReports {
		return false
	}
	if n.IsObservance() { // a holiday is not cancelled when a few people cancel their plans for it
		return share >= manyReports
	}
	return hasMoved || share >= manyReports || len(stating(posts[:min(len(posts), recentPosts)], doc.Cancelled, doc.Postponed)) >= minReports
}

// agreedDay returns the other day to which most reports give one of the statuses, if enough do. The
// newest reports may no longer name it, so those in the name's sample count too.
func (n *Name) agreedDay(reports []count.Sampled, statuses ...doc.Status) (agreed *post.Day) {
	older := stating(n.Sample(), doc.Cancelled, doc.Postponed, doc.Rescheduled)
	var days []post.Day
	votes := map[post.Day]int{}
	for _, p := range AppendIndependent(slices.Clip(reports), older, len(reports)+len(older)) {
		for _, d := range p.Dates {
			if d.Day != p.Dates[p.Date].Day && slices.Contains(statuses, d.Status) {
				days = append(days, d.Day)
				votes[d.Day]++
			}
		}
	}
	for _, day := range days {
		if votes[day] >= minReports && (agreed == nil || votes[day] > votes[*agreed]) {
			agreed = &day
		}
	}
	return agreed
}
