package calendar

import (
	"cmp"
	"slices"

	"twical/shared/post"
)

// MaxEventDays is the longest that an event runs, and so how far before a query's first day a Reader
// has to look for events that are still going on.
const MaxEventDays = 31

// Picker answers a query from the days that a Reader gives it. All Readers use it, and so agree.
type Picker struct {
	query  Query
	filter Filter
	found  Calendar
}

// Picker returns a Picker that has seen no day.
func (q Query) Picker() *Picker {
	return &Picker{query: q, filter: q.Filter(), found: Calendar{Days: []Day{}}}
}

// Add takes the entries that begin on one day, and copies those that the query picks.
// Days must come in ascending order, from MaxEventDays before the query's first.
func (p *Picker) Add(day Day) {
	q := &p.query
	begun := day.Date < q.From
	if day.Date > q.To || begun && q.OnlyStarting {
		return
	}
	for i := range day.Entries {
		e := &day.Entries[i]
		if begun && (e.Until == nil || *e.Until < q.From) {
			continue
		}
		if watched, ok := p.filter.matchAtAnyConfidence(e); ok && e.Confidence < q.MinConfidence {
			p.found.HeldBack++
		} else if ok {
			p.list(e, day.Date, watched)
		}
	}
}

// list adds an entry to the first of its days in the range. That day stays in order of score, and keeps
// only its Top entries.
func (p *Picker) list(e *Entry, first post.Day, watched []string) {
	date, days := max(first, p.query.From), &p.found.Days
	if len(*days) == 0 || (*days)[len(*days)-1].Date != date {
		*days = append(*days, Day{Date: date})
	}
	entries := &(*days)[len(*days)-1].Entries
	at := len(*entries)
	for at > 0 && (*entries)[at-1].Score < e.Score {
		at--
	}
	top := cmp.Or(p.query.Top, p.query.Best)
	if top > 0 && at >= top {
		return
	}
	listed := *e
	if listed.Matched = watched; first < date {
		listed.Starts = &first
	}
	if *entries = slices.Insert(*entries, at, listed); top > 0 {
		*entries = (*entries)[:min(len(*entries), top)]
	}
}

// Calendar returns the answer, once all days are added.
func (p *Picker) Calendar() Calendar {
	if p.query.Best > 0 {
		p.keepBest(p.query.Best)
	}
	return p.found
}

// keepBest keeps the n highest scores. Of equal ones it keeps the earlier.
func (p *Picker) keepBest(n int) {
	type scored struct {
		day   int
		score float64
	}
	var all []scored
	for i, day := range p.found.Days {
		for j := range day.Entries {
			all = append(all, scored{i, day.Entries[j].Score})
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	kept := make([]int, len(p.found.Days))
	for _, s := range all[:min(n, len(all))] {
		kept[s.day]++
	}
	for i := range p.found.Days {
		p.found.Days[i].Entries = p.found.Days[i].Entries[:kept[i]]
	}
	p.found.Days = slices.DeleteFunc(p.found.Days, func(day Day) bool { return len(day.Entries) == 0 })
}
