package detect

import (
	"slices"
	"testing"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

func TestARepeatedWordGivesItsFeaturesOnce(t *testing.T) {
	var tokenizer token.Tokenizer
	features := func(text string) []uint32 {
		return slices.Sorted(slices.Values(AppendFeatures(nil, &doc.Doc{Tokens: tokenizer.Split(text)})))
	}
	// The two lengths share a feature too.
	if four, five := features("मेला मेला मेला मेला"), features("मेला मेला मेला मेला मेला"); len(four) == 0 || !slices.Equal(four, five) {
		t.Errorf("features %v, and %v with the word once more", four, five)
	}
}
