package rank

import (
	"cmp"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/shared/calendar"
)

// MaxEvidence is the most posts that an entry shows.
const MaxEvidence = 5

// evidenceOf returns posts of the forms' pools, one for each voice, the most independent first.
func evidenceOf(n *merge.Name) []calendar.Evidence {
	var pool []count.Witness
	for _, f := range n.Forms {
		for _, w := range f.Evidence {
			if len(pool) < count.EvidencePool && !slices.ContainsFunc(pool, w.Copies) {
				pool = append(pool, w)
			}
		}
	}
	slices.SortStableFunc(pool, func(a, b count.Witness) int { return cmp.Compare(b.Weight, a.Weight) })
	evidence := make([]calendar.Evidence, len(pool))
	for i, w := range pool {
		evidence[i] = w.Evidence
	}
	return evidence
}

// FillEvidence gives an entry's evidence its texts and links, and cuts it to MaxEvidence posts.
// A post that lookup does not have, since it was deleted, is left out.
func FillEvidence(d *calendar.Detail, lookup func(mention.PostKey) (text, url string, ok bool)) {
	kept := d.Evidence[:0]
	for _, e := range d.Evidence {
		if text, url, ok := lookup(mention.PostKey(e.Key)); ok {
			e.SetText(text, url)
			kept = append(kept, e)
		}
		if len(kept) == MaxEvidence {
			break
		}
	}
	d.Evidence = kept
}
