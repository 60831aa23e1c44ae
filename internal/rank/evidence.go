package rank

import (
	"cmp"
	"slices"

	"twical/internal/count"
	"twical/internal/describe"
	"twical/internal/mention"
	"twical/shared/calendar"
)

// MaxEvidence is the most posts that an entry shows.
const MaxEvidence = 5

// evidenceOf returns posts of the lead's forms, one for each voice. The weightiest come first, and
// one that has the entry's phrase counts double.
func evidenceOf(desc *describe.Description) []calendar.Evidence {
	var pool []count.Witness
	for _, f := range desc.Lead.Name.Forms {
		for _, w := range f.Evidence {
			if len(pool) < count.EvidencePool && !slices.ContainsFunc(pool, w.Copies) {
				pool = append(pool, w)
			}
		}
	}
	for i, w := range pool {
		if slices.ContainsFunc(desc.Posts, func(p count.Sampled) bool { return p.ID == w.ID && desc.Phrase.IsIn(p) }) {
			pool[i].Weight *= 2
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
