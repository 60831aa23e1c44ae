package count

import (
	"cmp"
	"slices"
	"strings"

	"twical/shared/post"
)

const (
	// MinPosts is the fewest posts that put a pair on a shortlist, unless one announces it.
	MinPosts = 2
	// knownName is how much an entity must be named, on any day, for one announcement to list it.
	// A name that nobody else uses is as likely a tagging error.
	knownName = 4 * Voice
	// MaxPerDay is the most pairs on a day's shortlist, and so the most entries of a day.
	MaxPerDay = 300
	// Reach is how many days away a pair can bear on the ranking of another.
	Reach = 15
	// Week is how many days each way a Candidate knows its entity's counts.
	Week = 7
)

// Shortlist is what the ranker needs of one partition. It can be sent with encoding/gob.
type Shortlist struct {
	Candidates []Candidate
}

// Shortlist returns what is needed to rank the given days: ShortlistDay for each day within
// Reach of them. Every partition must be given the same days, and the sum of all totals.
func (c *Counts) Shortlist(totals Totals, days []Day) Shortlist {
	var lists [][]Candidate
	margins := totals.Margins()
	for _, day := range WithinReach(days) {
		lists = append(lists, c.ShortlistDay(margins, day).Candidates)
	}
	return Shortlist{slices.Concat(lists...)}
}

// ShortlistDay returns the strongest of a day's pairs that are seen more often than expected.
func (c *Counts) ShortlistDay(margins Margins, day Day) Shortlist {
	c.refresh()
	state := c.days[day]
	if state == nil {
		return Shortlist{}
	}
	type scored struct {
		pair, entity index
		g2           float64
	}
	best := make([]scored, 0, len(state.pairs))
	for _, at := range state.pairs {
		entity, _ := c.partsOf(at)
		p, named := c.pairs.at(at), c.entities.at(entity).voices
		if p.posts < MinPosts && named < knownName {
			continue
		}
		if g2 := margins.G2(day, p.voices.weight(), named); g2 > 0 {
			best = append(best, scored{at, entity, g2})
		}
	}
	slices.SortFunc(best, func(a, b scored) int {
		if a.g2 != b.g2 {
			return cmp.Compare(b.g2, a.g2)
		}
		_, keyA := c.nameOf(a.entity)
		_, keyB := c.nameOf(b.entity)
		return strings.Compare(keyA, keyB)
	})
	candidates := make([]Candidate, min(len(best), MaxPerDay))
	for i := range candidates {
		candidates[i] = c.candidate(best[i].pair, best[i].g2)
	}
	return Shortlist{candidates}
}

// Merge returns each day's strongest candidates of all partitions, strongest first: those that a
// single partition would have listed.
func Merge(lists []Shortlist) map[Day][]*Candidate {
	days := map[Day][]*Candidate{}
	for _, list := range lists {
		for i := range list.Candidates {
			c := &list.Candidates[i]
			days[c.Day] = append(days[c.Day], c)
		}
	}
	for day, all := range days {
		slices.SortFunc(all, func(a, b *Candidate) int { return cmp.Or(cmp.Compare(b.G2, a.G2), strings.Compare(a.Key, b.Key)) })
		days[day] = all[:min(len(all), MaxPerDay)]
	}
	return days
}

// WithinReach returns, in order, the days that bear on the ranking of the given ones.
func WithinReach(days []Day) []Day {
	var all []Day
	for _, day := range slices.SortedFunc(slices.Values(days), Day.Compare) {
		for gap := post.Day(-Reach); gap <= Reach; gap++ {
			if near := (Day{day.Lang, day.Date + gap}); len(all) == 0 || all[len(all)-1].Compare(near) < 0 {
				all = append(all, near)
			}
		}
	}
	return all
}
