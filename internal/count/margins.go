package count

import "twical/shared/ml/gtest"

// Margin is a day's two totals in the table that G² tests.
type Margin struct {
	Day    Weight // n(d)
	Window Weight // N, the sum of n(d) over the day's window
}

// unseenVoices is added to N, for the posts about other things on other days that a small input lacks. Without it,
// the only event in a file would be no more frequent than expected.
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
