package english

import (
	"slices"
	"strings"

	"twical/internal/corpus"
	"twical/internal/nlp/token"
)

// dropCutNames discards the teacher's entities for each post in which it has split a name that the labelled sets
// mark as one. The teacher tends to split names at words such as "of the", and the taggers would learn that from
// it.
func dropCutNames(taught []corpus.Example, labelled []Set) {
	var whole []string
	var tokenizer token.Tokenizer
	for _, set := range labelled {
		for _, e := range set.Examples {
			for _, r := range e.Entities {
				text := e.Text[r[0]:r[1]]
				if n := tokenizer.Split(text); len(n) > 2 && isTitle(n[0]) && isTitle(n[len(n)-1]) && slices.ContainsFunc(n, isLink) {
					whole = append(whole, text)
				}
			}
		}
	}
	for i := range taught {
		if e := &taught[i]; slices.ContainsFunc(whole, func(text string) bool { return cuts(e, text) }) {
			e.Entities = nil
		}
	}
}

// cuts reports whether a post has a name, and no entity that covers all of it.
func cuts(e *corpus.Example, text string) bool {
	start := strings.Index(e.Text, text)
	return start >= 0 && !slices.ContainsFunc(e.Entities, func(r corpus.Range) bool { return r[0] <= start && start+len(text) <= r[1] })
}
