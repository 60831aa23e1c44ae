package eventtype

import (
	"maps"
	"math"
	"slices"

	"twical/shared/ml/linklda"
)

// A type's cover is the weighted share of its words that are seed terms of its label. A coherent type has a cover
// of about fullCover or more.
const (
	minCover  = 0.035
	fullCover = 0.1
)

// nameTypes gives each type the label whose seed terms best cover its words. A type that no
// label covers is incoherent, and so Other, which also has seed terms for private life.
// Being seeded earns a type nothing here, since one with little data drifts to other subjects.
func (l *language) nameTypes() {
	for t, covers := range l.covers() {
		l.Types[t].Label, l.Types[t].Coherence = Other, 0
		best := 0.0
		for label, c := range covers {
			if c.share >= minCover && c.score > best {
				l.Types[t].Label, l.Types[t].Coherence, best = labels[label], min(1, c.share/fullCover), c.score
			}
		}
	}
}

// cover is the weighted share of a type's words that are seed terms of one label. Its score also
// prefers a rare label, which says more than a common one: Wrestling, rather than Sports.
type cover struct{ share, score float64 }

// covers returns the cover of each type by each label.
func (l *language) covers() [][len(labels)]cover {
	seeds, sizes := lexiconOf(l.Lang), make([]float64, len(l.Types))
	for i, t := range l.Words.Types {
		sizes[t] += float64(l.Words.Counts[i])
	}
	covered := make([][len(labels)]float64, len(l.Types))
	var everywhere [len(labels)]float64
	for _, key := range slices.Sorted(maps.Keys(seeds)) {
		types, counts := l.Words.find(uint32(key))
		for _, vote := range seeds[key].votes {
			for i, t := range types {
				n := float64(vote.N * float32(counts[i]))
				covered[t][vote.Topic] += n
				everywhere[vote.Topic] += n
			}
		}
	}
	covers := make([][len(labels)]cover, len(l.Types))
	for t := range covers {
		for label, n := range covered[t] {
			if n > 0 {
				covers[t][label] = cover{n / sizes[t], n / sizes[t] * math.Sqrt(math.Sqrt(n/everywhere[label]))}
			}
		}
	}
	return covers
}

// findMeanings shares each type among the labels that cover it. It goes by today's seed terms, so
// a model that was fitted before a label existed can still point to that label.
func (l *labeling) findMeanings() [][]linklda.Count {
	const minPart = 0.02
	meanings := make([][]linklda.Count, len(l.Types))
	for t, covers := range l.covers() {
		if l.Types[t].Label == Other && l.classOf[t] != otherIndex { // the user's own label
			meanings[t] = []linklda.Count{{Topic: uint32(l.classOf[t]), N: 1}}
			continue
		}
		var sum, widest float64
		for _, c := range covers {
			sum, widest = sum+c.score, max(widest, c.share)
		}
		for label, c := range covers {
			if part := c.score / sum * min(1, widest/fullCover); part >= minPart {
				meanings[t] = append(meanings[t], linklda.Count{Topic: uint32(label), N: float32(part)})
			}
		}
	}
	return meanings
}
