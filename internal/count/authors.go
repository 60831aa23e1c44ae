package count

import (
	"math"
	"slices"
)

const sketchSize = 64

// Authors is a set of authors: its exact size, and a bottom-k sketch of their hashes from which
// the size of a union follows.
type Authors struct {
	Count int
	// Unknown is how many of Count are posts with no author, each of which is taken for another person.
	Unknown int
	Lowest  []uint32
}

// authorsOf returns the authors of a pair's posts.
func (c *DayCounts) authorsOf(rows []row) Authors {
	hashes, unknown := make([]uint32, len(rows)), 0
	for i := range rows {
		p := &c.posts[rows[i].post]
		if hashes[i] = p.Author; p.Author == 0 {
			hashes[i] = uint32(p.key)
			unknown++
		}
	}
	slices.Sort(hashes)
	once := 0
	for i, hash := range hashes {
		if (i == 0 || hashes[i-1] != hash) && (i+1 == len(hashes) || hashes[i+1] != hash) {
			once++
		}
	}
	// An author who is in a sample once stands for 2ⁿ authors, as in shareOf.
	authors := newAuthors(hashes)
	authors.Count += once<<c.level - once
	authors.Unknown = min(unknown<<c.level, authors.Count)
	return authors
}

// newAuthors reorders hashes, and keeps no reference to them.
func newAuthors(hashes []uint32) Authors {
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	return Authors{Count: len(hashes), Lowest: slices.Clone(hashes[:min(len(hashes), sketchSize)])}
}

// Union returns the authors in either set. Its Count is exact while both sets fit their
// sketches. Beyond that, the overlap is estimated from the lowest hashes of the union.
func (a Authors) Union(b Authors) Authors {
	union := newAuthors(slices.Concat(a.Lowest, b.Lowest))
	if a.Count > len(a.Lowest) || b.Count > len(b.Lowest) {
		union.Count = estimateUnion(a, b, union.Lowest)
	}
	// Unknown authors are taken to be in both sets as often as the others are.
	union.Unknown = (a.Unknown + b.Unknown) * union.Count / max(a.Count+b.Count, 1)
	return union
}

func estimateUnion(a, b Authors, lowest []uint32) int {
	shared := 0
	for _, hash := range lowest {
		_, inA := slices.BinarySearch(a.Lowest, hash)
		if _, inB := slices.BinarySearch(b.Lowest, hash); inA && inB {
			shared++
		}
	}
	jaccard := float64(shared) / float64(len(lowest))
	return max(a.Count, b.Count, int(math.Round(float64(a.Count+b.Count)/(1+jaccard))))
}
