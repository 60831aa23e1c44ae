package count

import "twical/shared/ml/gtest"

// Margin is a day's two totals in the table that G² tests.
type Margin struct {
	Day    Weight // n(d)
	Window Weight // N, the sum of n(d) over the day's window
}

// unseenVoices stands for the talk about other things on other days that a small input lacks.
// Without it, the only event in a file would be no more frequent than expected.
const unseenVoices = 100

// G2 returns the signed association of an entity with the day, from n(e,d) and n(e).
func (m Margin) G2(pair, entity Weight) float64 {
	// Posts are weighed within their pair, so a total can fall a little short of its cell.
	onDay := max(m.Day, pair)
	total := max(m.Window, entity+onDay-pair)
	return gtest.Table{
		Both: pair.Voices(), Row: entity.Voices(), Column: onDay.Voices(), Total: total.Voices() + unseenVoices,
	}.G2()
}

// Margins holds the Margin of each of some days.
type Margins map[Day]Margin

// MarginsOf gathers the margins of some shortlists.
func MarginsOf(lists []Shortlist) Margins {
	m := make(Margins, len(lists))
	for i := range lists {
		m[lists[i].Day] = lists[i].Margin
	}
	return m
}

// G2 is the G2 of a day's Margin.
func (m Margins) G2(day Day, pair, entity Weight) float64 { return m[day].G2(pair, entity) }
