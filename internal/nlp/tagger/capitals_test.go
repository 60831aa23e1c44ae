package tagger

import (
	"testing"

	"twical/internal/nlp/token"
)

func TestRunsKnowTheirLastWordAndTheOneBeyondALink(t *testing.T) {
	tokens := new(token.Tokenizer).Split("see Clean Water of the Safe Rivers Act . Vale spoke about Zia")
	all := make([]facts, len(tokens))
	for i, t := range tokens {
		all[i] = facts{usage: usage{role: uint16(i)}, kind: t.Kind, letterCase: t.Case} // a role names its position
	}
	describeRuns(tokens, all)
	heads, beyonds := []uint32{1: 2, 2: 2, 5: 7, 6: 7, 7: 7, 12: 0}, []uint16{1: 7, 2: 7, 3: 7, 4: 7, 12: 0}
	for i, f := range all {
		if head, beyond := f.head>>3, uint16(f.beyond>>1); head != heads[i] || beyond != beyonds[i] || (f.link != 0) != (i == 3) {
			t.Errorf("%q has last word %d, word beyond %d and link %x", tokens[i].Norm, head, beyond, f.link)
		}
	}
}
