package count

import (
	"maps"
	"slices"

	"twical/internal/mention"
)

// Counts holds the days of one partition of a store's log.
type Counts struct {
	partition, partitions int

	days      map[Day]*DayCounts
	summaries map[Day]*Summary
	touched   map[Day]bool
}

// New returns empty counts for one of several partitions.
func New(partition, partitions int) *Counts {
	return &Counts{partition, partitions, map[Day]*DayCounts{}, map[Day]*Summary{}, map[Day]bool{}}
}

// Add counts a record on each of its days.
func (c *Counts) Add(r *mention.Record) {
	for _, date := range r.Dates {
		day := Day{r.Lang, date.Day}
		if c.days[day] == nil {
			c.days[day] = NewDay(day)
		}
		c.days[day].Add(r)
		delete(c.summaries, day)
		c.touched[day] = true
	}
}

// TakeTouched returns the days that have had a record since the last call.
func (c *Counts) TakeTouched() []Day {
	defer clear(c.touched)
	return slices.SortedFunc(maps.Keys(c.touched), Day.Compare)
}

func (c *Counts) summaryOf(day Day) *Summary {
	if c.summaries[day] == nil && c.days[day] != nil {
		c.summaries[day] = c.days[day].Summary()
	}
	return c.summaries[day]
}

// ShortlistDay returns the part of a day's shortlist that belongs to the partition.
func (c *Counts) ShortlistDay(_ Margins, day Day) Shortlist {
	if c.days[day] == nil {
		return Shortlist{Day: day}
	}
	list := c.days[day].Shortlist(c.summaryOf, nil)
	list.Candidates = slices.DeleteFunc(list.Candidates, func(p Candidate) bool { return mention.PartitionOf(p.Key, c.partitions) != c.partition })
	return list
}

// Totals is n(d) for every day.
type Totals map[Day]Weight

// Totals returns the partition's totals.
func (c *Counts) Totals() Totals {
	totals := Totals{}
	for day := range c.days {
		totals[day] = c.summaryOf(day).Voices
	}
	return totals
}

// Sum adds up the totals of several partitions.
func Sum(parts ...Totals) Totals {
	sum := Totals{}
	for _, part := range parts {
		for day, voices := range part {
			sum[day] += voices
		}
	}
	return sum
}

// Margins returns each day's margin.
func (t Totals) Margins() Margins {
	margins := Margins{}
	for day, voices := range t {
		m := Margin{Day: voices}
		for _, near := range Around(day, Window) {
			m.Window += t[near]
		}
		margins[day] = m
	}
	return margins
}
