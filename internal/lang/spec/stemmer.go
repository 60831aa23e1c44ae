package spec

// Stemmer cuts the endings off words, to three depths. A stem serves as a key, and need not be a word.
type Stemmer struct {
	// Name returns what the grammatical cases of a name share.
	Name func(name string) string
	// Word takes a token's Norm, and drops number and case but keeps tense: "fights" gives "fight",
	// and "fighting" stays. Type models store hashes of these stems, so a change needs a new model format.
	Word func(norm string) string
	// Root also drops tense and derivation: "announces", "announced" and "announcement" share one.
	Root func(norm string) string
}
