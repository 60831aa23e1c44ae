package count

import "twical/shared/ml/gtest"

// Totals is n(d) for every day: the voices that name it with any entity. The totals of all
// partitions add up to the whole.
type Totals map[Day]Weight

// Totals returns this partition's share of the totals.
func (c *Counts) Totals() Totals {
	c.refresh()
	totals := make(Totals, len(c.days))
	for day, state := range c.days {
		totals[day] = state.voices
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

// unseenVoices stands for the talk about other things on other days that a small input lacks.
// Without it, the only event in a file would be no more frequent than expected.
const unseenVoices = 100

// Margins answers with G² for one set of totals.
type Margins struct {
	days      Totals
	languages map[string]Weight // N
}

// Margins works out N for each language.
func (t Totals) Margins() Margins {
	m := Margins{t, map[string]Weight{}}
	for day, voices := range t {
		m.languages[day.Lang] += voices
	}
	return m
}

// G2 returns the signed association of an entity with a day, from n(e,d) and n(e).
func (m Margins) G2(day Day, pair, entity Weight) float64 {
	// Posts are weighed within their pair, so a margin can fall a little short of its cell.
	onDay := max(m.days[day], pair)
	total := max(m.languages[day.Lang], entity+onDay-pair)
	return gtest.Table{
		Both: pair.Voices(), Row: entity.Voices(), Column: onDay.Voices(), Total: total.Voices() + unseenVoices,
	}.G2()
}
