package count

import (
	"maps"
	"slices"

	"twical/shared/post"
)

// TakeTouched returns, in order, the days whose entries the posts since the last call bear on.
// Scores on other days drift a little with the totals.
func (c *Counts) TakeTouched() []Day {
	c.refresh()
	days := slices.SortedFunc(maps.Keys(c.touched), Day.Compare)
	c.touched = map[Day]bool{}
	return days
}

// touch marks a pair's day, and the days where its entity may be the same event: a week off, or
// in an unbroken run with it.
func (c *Counts) touch(pair index) {
	entity, date := c.partsOf(pair)
	day := c.dayOf(pair)
	c.touched[day] = true
	if !c.pairs.at(pair).listed {
		return
	}
	for _, step := range [...]post.Day{-Week, -1, 1, Week} {
		for gap := step; -Week <= gap && gap <= Week; gap += step {
			if at := c.pairs.find(uint32(entity), uint32(date+gap)); at == 0 || !c.pairs.at(at).listed {
				break
			}
			c.touched[Day{day.Lang, date + gap}] = true
		}
	}
}

// Days returns every day that has a post, in order.
func (c *Counts) Days() []Day {
	c.refresh()
	return slices.SortedFunc(maps.Keys(c.days), Day.Compare)
}
