package count

import (
	"math"
	"math/bits"

	"twical/internal/mention"
)

// MaxDayPosts is the most records of one day that are counted. A day with more is counted from a
// sample: a half of them, or a quarter, and so on. Which records are in it depends only on their keys.
const MaxDayPosts = 1 << 18

// LevelOf returns the highest level whose sample holds a record. Level n holds one record in 2ⁿ.
func LevelOf(key mention.PostKey) int { return bits.LeadingZeros64(uint64(key)) }

// Levels holds how many of a day's records have each LevelOf.
type Levels [65]int

// Level returns the lowest level whose sample has at most MaxDayPosts records, or a higher one that IsLastSample.
func (l *Levels) Level() int {
	for level, records := len(l)-1, 0; level >= 0; level-- {
		if records += l[level]; records > MaxDayPosts {
			return level + 1
		} else if IsLastSample(records, MaxDayPosts) {
			return level
		}
	}
	return 0
}

// IsLastSample reports whether a sample has so many records that the next, which is twice as large on average, is
// sure to have more than most. The margin is over ten standard deviations. It spares a store from reading further.
func IsLastSample(records, most int) bool { return records > most/2+8*int(math.Sqrt(float64(most))) }

// SetLevel says that the day's records are the sample of that level. The counts are scaled up to match.
func (c *DayCounts) SetLevel(level int) { c.level, c.weighed = level, false }
