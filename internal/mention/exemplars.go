package mention

import (
	"cmp"
	"slices"

	"twical/shared/post"
)

// EvidencePool is how many posts of each entity and date, those with the lowest keys, may be
// shown as evidence. No other post's text is ever needed.
const EvidencePool = 8

// Exemplars reports for each record of a batch whether its text may be needed as evidence.
// A post in the pool of all posts is in the pool of any batch that holds it.
func Exemplars(batch []Record) []bool {
	type pair struct {
		lang, entity string
		day          post.Day
	}
	keys, order := make([]PostKey, len(batch)), make([]int, len(batch))
	for i := range batch {
		keys[i], order[i] = batch[i].Key(), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })

	needed, pooled := make([]bool, len(batch)), map[pair]int{}
	for n, i := range order {
		if n > 0 && keys[order[n-1]] == keys[i] {
			needed[i] = needed[order[n-1]]
			continue
		}
		for _, e := range batch[i].Entities {
			for _, d := range batch[i].Dates {
				if p := (pair{batch[i].Lang, e.Key, d.Day}); pooled[p] < EvidencePool {
					pooled[p]++
					needed[i] = true
				}
			}
		}
	}
	return needed
}
