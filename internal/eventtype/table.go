package eventtype

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/namekey"
	"twical/internal/nlp/token"
	"twical/shared/ml/linklda"
)

// table maps the hash of a phrase, entity or word to its counts under each type.
// It is flat so that a model loads without building anything.
type table struct {
	Keys   []uint32 // ascending
	Ends   []uint32 // where each key's run of Types and Counts ends
	Types  []uint16
	Counts []uint32
}

func phraseKey(phrase string) uint32 { return uint32(xxh3.HashString(phrase)) }

func entityKey(name string) uint32 {
	return uint32(xxh3.HashString(namekey.Of(name)))
}

// nameWords returns the words of a name, spelled as the tokenizer would.
func nameWords(name string) []string {
	return strings.Fields(token.Normalize(strings.Join(namekey.Words(name), " ")))
}

// add appends the counts of a key that is above all earlier ones.
func (t *table) add(key uint32, counts []linklda.Count) {
	for _, c := range counts {
		t.Types, t.Counts = append(t.Types, uint16(c.Topic)), append(t.Counts, uint32(c.N))
	}
	t.Keys, t.Ends = append(t.Keys, key), append(t.Ends, uint32(len(t.Types)))
}

// find returns a key's types and its count under each, or nothing for an unknown key.
func (t *table) find(key uint32) (types []uint16, counts []uint32) {
	i, ok := slices.BinarySearch(t.Keys, key)
	if !ok {
		return nil, nil
	}
	first := uint32(0)
	if i > 0 {
		first = t.Ends[i-1]
	}
	return t.Types[first:t.Ends[i]], t.Counts[first:t.Ends[i]]
}

// sound reports whether a table that was read can be used with that many types.
func (t *table) sound(types int) bool {
	return len(t.Ends) == len(t.Keys) && len(t.Counts) == len(t.Types) &&
		slices.IsSorted(t.Keys) && slices.IsSorted(t.Ends) && !slices.Contains(t.Counts, 0) &&
		(len(t.Ends) == 0 || int(t.Ends[len(t.Ends)-1]) == len(t.Types)) &&
		(len(t.Types) == 0 || int(slices.Max(t.Types)) < types)
}
