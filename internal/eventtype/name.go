package eventtype

import (
	"math"

	"twical/internal/eventtype/cue"
)

// A type's cover is the weighted share of its words that are seed terms of its label. Types that
// read as one kind of event have about fullCover or more.
const (
	minCover  = 0.035
	fullCover = 0.1
)

// naming is a topic's label, and how well the label fits from 0 to 1.
type naming struct {
	label     string
	coherence float64
}

// nameTopics gives each topic the label whose seed terms best cover its words. A topic that no
// label covers is incoherent, and so Other, which also has seed terms for private life.
// Being seeded earns a topic nothing here, since one with little data drifts to other subjects.
func nameTopics(lang string, v vocabulary, words rows, topics int) []naming {
	seeds, sizes := lexiconOf(lang), words.sizes(topics)
	covered := make([][len(labels)]float64, topics)
	var everywhere [len(labels)]float64
	for word, row := range words {
		for _, vote := range seeds[cue.Word(v.Keys[word])].votes {
			for _, c := range row {
				n := float64(vote.N * c.N)
				covered[c.Topic][vote.Topic] += n
				everywhere[vote.Topic] += n
			}
		}
	}

	names := make([]naming, topics)
	for k := range names {
		names[k] = naming{label: Other}
		best := 0.0
		for label, n := range covered[k] {
			// Of two labels with like cover the rarer says more: Wrestling, rather than Sports.
			cover := n / max(sizes[k], 1)
			if score := cover * math.Sqrt(math.Sqrt(n/everywhere[label])); cover >= minCover && score > best {
				names[k], best = naming{labels[label], min(1, cover/fullCover)}, score
			}
		}
	}
	return names
}
