package english

import (
	"path/filepath"
	"slices"

	"twical/internal/corpus"
)

// ReadPOSSets reads the sets of parts of speech, which are all public, without the held-out posts.
func ReadPOSSets(data string, heldOut *corpus.HeldOut) ([]Set, error) {
	const ritter, gpl = "Ritter, Clark, Mausam and Etzioni (2011)", "GPL-3 repository; no separate terms"
	var sets []Set
	for _, s := range []struct {
		path string
		read func(string) ([]corpus.Example, error)
		Set
	}{
		{"english/twitter-supersense/ritter-train.tsv", corpus.ReadTweetPOS, Set{Name: RitterPOS, Credit: ritter, Licence: gpl, Weight: 4}},
		{"english/twitter-supersense/ritter-dev.tsv", corpus.ReadTweetPOS, Set{Name: RitterPOS, Credit: ritter, Licence: gpl, Weight: 4, Development: true}},
		{"english/ud-english-ewt/en_ewt-ud-train.conllu.gz", corpus.ReadWebPOS, Set{Name: WebTreebank, Credit: "Silveira and others (2014)", Licence: "CC BY-SA 4.0", Weight: 0.3}},
	} {
		examples, err := s.read(filepath.Join(data, s.path))
		if err != nil {
			return nil, err
		}
		s.Examples = slices.DeleteFunc(heldOut.Drop(examples), hasTypo)
		sets = append(sets, s.Set)
	}
	return sets, nil
}
