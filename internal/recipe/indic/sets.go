// Package indic says which sets the Hindi, Tamil and Malayalam models learn from, and trains them.
package indic

import (
	"path/filepath"
	"slices"

	"twical/internal/corpus"
	"twical/internal/lang"
)

// Languages are the tags of the languages that are trained here: those that have sources.
var Languages = slices.DeleteFunc(lang.Tags(), func(tag string) bool { return sources[tag] == nil })

// Role says which labels a set has, and where they come from.
type Role uint8

// The roles of a set.
const (
	Messages      Role = iota // entities, event phrases, and whether a message reports an event
	MoreMessages              // the same, from labels/
	Taught                    // the same and parts of speech, from the teacher
	Own                       // the user's own posts
	PartsOfSpeech             // a treebank
	Names                     // entities in other kinds of text
)

// Set is a labelled corpus.
type Set struct {
	Name, Credit, Licence string
	Role                  Role
	Examples              []corpus.Example
}

// Input is all that one language's models learn from.
type Input struct {
	Lang string
	Sets []Set
	// Unlabelled are distinct messages, among them those that the sets label.
	Unlabelled []corpus.Example
}

// Examples returns the examples of the sets that have one of the roles.
func (in *Input) Examples(roles ...Role) []corpus.Example {
	var examples []corpus.Example
	for _, s := range in.Sets {
		if slices.Contains(roles, s.Role) {
			examples = append(examples, s.Examples...)
		}
	}
	return examples
}

type source struct {
	path string
	read func(string) ([]corpus.Example, error)
	Set
}

// Hindi-HDTB and Tamil-TTB are non-commercial, and so are only scored on.
var sources = map[string][]source{
	"hi": {
		{"ud-pos/Hindi-PUD/hi_pud-ud-test.conllu.gz", corpus.ReadTreebank, Set{Name: "UD Hindi-PUD", Credit: "Uszkoreit and others", Licence: "CC BY-SA 3.0", Role: PartsOfSpeech}},
		{"hi-ner-ilner/Hindi-train.txt.gz", corpus.ReadNames, Set{Name: "IL-NER", Credit: "Bahad and others (2024)", Licence: "CC BY 4.0", Role: Names}},
		wikiANN("hi"),
	},
	"ta": {
		{"ud-pos/Tamil-MWTT/ta_mwtt-ud-test.conllu.gz", corpus.ReadTreebank, Set{Name: "UD Tamil-MWTT", Credit: "Sarveswaran, Krishnamurthy and Balasubramani", Licence: "CC BY-SA 4.0", Role: PartsOfSpeech}},
		wikiANN("ta"),
	},
	"ml": {
		{"ml-pos-iiith/Mal_full_corpus.sandhi.pos.chunk.gz", corpus.ReadShakti, Set{Name: "IIIT Hyderabad's Malayalam corpus", Credit: "Devadath and Sharma (2016)", Licence: "none stated", Role: PartsOfSpeech}},
		{corpus.MalayalamTreebank, corpus.ReadFirstHalfOfTreebank, Set{Name: "UD Malayalam-UFAL, first half", Credit: "Stephen and Zeman", Licence: "CC BY-SA 4.0", Role: PartsOfSpeech}},
		wikiANN("ml"),
	},
}

func wikiANN(lang string) source {
	return source{"wikiann/train-" + lang + ".tsv.gz", corpus.ReadNames, Set{Name: "WikiANN", Credit: "Pan and others (2017)", Licence: "none stated; the text is Wikipedia's", Role: Names}}
}

// TextTerms are the credit and the licence of each language's messages.
var TextTerms = map[string]struct{ Credit, Licence string }{
	"hi": {"Bhardwaj, Akhtar, Ekbal, Das and Chakraborty (2020); six students' crawls of 2021", "messages: research only, with citation; the crawls: none stated"},
	"ta": {"Puthiya Thalaimurai; Kracekumar; Chakravarthi and others (2022); Virakesari and Tamil Mirror, collected by Nuwan Senaratna", "headlines and comments: none stated; tweets: public domain"},
	"ml": {"Janmabhumi; Chakravarthi and others (2022)", "none stated"},
}

// ReadInput reads a language's sets and messages, without the held-out posts.
func ReadInput(data, lang string, heldOut *corpus.HeldOut) (*Input, error) {
	messages, err := corpus.ReadMessages(data, lang, heldOut)
	if err != nil {
		return nil, err
	}
	labelled, err := corpus.ReadPosts(filepath.Join(data, "model-labelled", lang+".train.jsonl"))
	if err != nil {
		return nil, err
	}
	in := &Input{Lang: lang, Unlabelled: messages}
	if in.Sets, err = messageSets(lang, heldOut.Drop(labelled), messages); err != nil {
		return nil, err
	}
	for _, s := range sources[lang] {
		examples, err := s.read(filepath.Join(data, "indic", s.path))
		if err != nil {
			return nil, err
		}
		s.Examples = corpus.Distinct(heldOut.Drop(examples))
		in.Sets = append(in.Sets, s.Set)
	}
	return in, nil
}
