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
	// recentPosts is how many of an event's newest posts must hold those reports. In a busy event,
	// a few older ones are about something else, such as a cancelled trip to it.
	recentPosts = 8
)

// report is what the posts of one day say of their event's status.
type report struct {
	status calendar.EventStatus
	// other is the day that a postponed event moved to, or that a rescheduled one left, if they agree on it.
	other *post.Day
	// since is when the oldest of the reports was written.
	since time.Time
}

func (r *report) isOff() bool {
	return r.status == calendar.Cancelled || r.status == calendar.Postponed
}

// statusesDiffer reports whether one day of an entity is off and the other is not. Such days are
// never one run, and neither is the other's echo.
func statusesDiffer(a, b *Event) bool { return a.reported().isOff() != b.reported().isOff() }

// reported weighs the posts that state a status against those written after them.
func (e *Event) reported() *report {
	if e.report != nil {
		return e.report
	}
	e.report = &report{status: calendar.Scheduled}
	head := e.Head()
	reports := head.independent(func(f *Form) []count.Sampled { return f.Reports })
	if len(reports) < minReports || head.IsObservance() {
		return e.report
	}
	posts := AppendIndependent(nil, slices.Concat(reports, head.latest()), len(reports)+2*count.SamplePosts)
	slices.SortStableFunc(posts, func(a, b count.Sampled) int { return b.CreatedAt.Compare(a.CreatedAt) })
	cancelled, postponed, moved := stating(posts, doc.Cancelled), stating(posts, doc.Postponed), stating(posts, doc.Rescheduled)
	off := stating(posts, doc.Cancelled, doc.Postponed)
	switch {
	case len(off) >= minReports && stillStands(off, posts):
		e.report = &report{calendar.Postponed, agreedDay(off, doc.Rescheduled), off[len(off)-1].CreatedAt}
		// An event that is put off and later called off is cancelled.
		calledOffLater := len(cancelled) >= minReports && (len(postponed) == 0 || cancelled[minReports-1].CreatedAt.After(postponed[0].CreatedAt))
		if calledOffLater || len(cancelled) > len(postponed) && e.report.other == nil {
			e.report.status, e.report.other = calendar.Cancelled, nil
		}
	case len(moved) >= minReports:
		previous := agreedDay(moved, doc.Postponed, doc.Cancelled)
		if previous != nil || head.PartOf(func(f *Form) count.Weight { return f.Statuses[doc.Rescheduled] }) >= 0.05 {
			e.report = &report{calendar.Rescheduled, previous, moved[len(moved)-1].CreatedAt}
		}
	}
	return e.report
}

// latest returns the name's newest posts that state no status.
func (n *Name) latest() []count.Sampled {
	return n.independent(func(f *Form) []count.Sampled { return f.Latest })
}

// stating returns the posts that give their day one of the statuses.
func stating(posts []count.Sampled, statuses ...doc.Status) []count.Sampled {
	return slices.DeleteFunc(slices.Clone(posts), func(p count.Sampled) bool { return !slices.Contains(statuses, p.Dates[p.Date].Status) })
}

// stillStands reports whether the news that an event is off is recent, and has not been followed
// by more posts that take the event to be on. Both lists are newest first.
func stillStands(off, posts []count.Sampled) bool {
	recent := stating(posts[:min(len(posts), recentPosts)], doc.Cancelled, doc.Postponed)
	later := slices.IndexFunc(posts, func(p count.Sampled) bool { return p.Record == off[0].Record })
	return len(recent) >= minReports && later <= len(off)
}

// agreedDay returns the day to which most of the posts give one of the statuses, if enough do.
// Of days with equal support, it takes the one in the earliest of the posts.
func agreedDay(posts []count.Sampled, statuses ...doc.Status) (agreed *post.Day) {
	var days []post.Day
	votes := map[post.Day]int{}
	for _, p := range posts {
		for _, d := range p.Dates {
			if slices.Contains(statuses, d.Status) {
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
