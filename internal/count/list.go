package count

import (
	"slices"

	"twical/internal/mention"
)

// maxPairsOfPost is the most pairs of a name and a date in a post that still says which goes with
// which. One with more is a list, and any two lists share some pairs by chance.
const maxPairsOfPost = 100

// isList counts the days of a range as one date.
func isList(r *mention.Record) bool {
	dates := 0
	for i, d := range r.Dates {
		if i == 0 || !d.InRange || d.Span != r.Dates[i-1].Span {
			dates++
		}
	}
	return len(r.Entities)*dates > maxPairsOfPost
}

func (c *DayCounts) onlyInLists(p *pair) bool {
	return !slices.ContainsFunc(p.rows, func(r row) bool { return !c.posts[r.post].isList })
}
