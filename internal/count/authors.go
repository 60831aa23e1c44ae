package count

import (
	"math"
	"slices"
)

const sketchSize = 64

// Authors is a set of authors: its exact size, and a bottom-k sketch of their hashes from which
// the size of a union follows.
type Authors struct {
	Count  int
	Lowest []uint32
}

// newAuthors reorders hashes, and keeps no reference to them.
func newAuthors(hashes []uint32) Authors {
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	return Authors{len(hashes), slices.Clone(hashes[:min(len(hashes), sketchSize)])}
}

// Union returns the authors in either set. Its Count is exact while both sets fit their
// sketches. Beyond that, the overlap is estimated from the lowest hashes of the union.
func (a Authors) Union(b Authors) Authors {
	union := newAuthors(slices.Concat(a.Lowest, b.Lowest))
	if a.Count == len(a.Lowest) && b.Count == len(b.Lowest) {
		return union
	}
	shared := 0
	for _, hash := range union.Lowest {
		_, inA := slices.BinarySearch(a.Lowest, hash)
		if _, inB := slices.BinarySearch(b.Lowest, hash); inA && inB {
			shared++
		}
	}
	jaccard := float64(shared) / float64(len(union.Lowest))
	union.Count = max(a.Count, b.Count, int(math.Round(float64(a.Count+b.Count)/(1+jaccard))))
	return union
}
