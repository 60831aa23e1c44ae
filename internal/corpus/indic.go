package corpus

import (
	"path/filepath"
	"slices"
	"strings"
	languages "twical/internal/lang"
)

// ReadMessages reads the distinct messages and stream posts of an Indic language, without the held-out ones.
func ReadMessages(data, lang string, heldOut *HeldOut) ([]Example, error) {
	messages, err := ReadPosts(filepath.Join(data, "indic", "messages", lang+".jsonl.gz"))
	if err != nil {
		return nil, err
	}
	stream, err := ReadStreams(data, lang, heldOut, StreamsOf(lang))
	return Distinct(heldOut.Drop(append(messages, stream...))), err
}

// StreamsOf returns the pattern of the streams that are named for a language, such as "tamil-*".
func StreamsOf(tag string) string { return strings.ToLower(languages.Of(tag).Name) + "-*" }

// MalayalamTreebank is the only treebank of Malayalam as it is written, so it is cut in two.
const MalayalamTreebank = "ud-pos/Malayalam-UFAL/ml_ufal-ud-test.conllu.gz"

// ReadFirstHalfOfTreebank reads the half that is for training.
func ReadFirstHalfOfTreebank(path string) ([]Example, error) {
	examples, err := ReadTreebank(path)
	return examples[:len(examples)/2], err
}

// ReadSecondHalfOfTreebank reads the half that is for scoring.
func ReadSecondHalfOfTreebank(path string) ([]Example, error) {
	examples, err := ReadTreebank(path)
	return examples[len(examples)/2:], err
}

// ReadTreebank reads the universal tags of a Universal Dependencies treebank. A written word that
// the treebank splits into parts stays whole, with the tag of its first part.
func ReadTreebank(path string) ([]Example, error) {
	const id, form, universalTag = 0, 1, 3
	sentences, err := ReadColumns(path, 10)
	examples := make([]Example, len(sentences))
	for i, s := range sentences {
		var words, tags []string
		lastPart := "" // of the written word that is being passed over
		for _, row := range s {
			if _, last, split := strings.Cut(row[id], "-"); split {
				words, lastPart = append(words, row[form]), last
				continue
			}
			if lastPart == "" {
				words = append(words, row[form])
			}
			if tag := row[universalTag]; len(tags) < len(words) {
				if tag == "CONJ" { // its name in version 1
					tag = "CCONJ"
				}
				tags = append(tags, tag)
			}
			if row[id] == lastPart {
				lastPart = ""
			}
		}
		examples[i] = Example{Text: strings.Join(words, " "), Words: words[:len(tags)], POS: tags}
	}
	return examples, err
}

// ReadShakti reads a corpus in Shakti Standard Format, with its BIS tags made universal.
func ReadShakti(path string) ([]Example, error) {
	const address, form, tag = 0, 1, 2
	sentences, err := ReadColumns(path, 3)
	var examples []Example
	for _, s := range sentences {
		s = slices.DeleteFunc(s, func(row []string) bool { return !strings.Contains(row[address], ".") || row[form] == "" })
		words, tags := s.Column(form), s.Column(tag)
		for i := range tags {
			tags[i] = universalOfBIS(tags[i])
		}
		if len(words) > 0 {
			examples = append(examples, Example{Text: strings.Join(words, " "), Words: words, POS: tags})
		}
	}
	return examples, err
}

func universalOfBIS(tag string) string {
	for _, pair := range [...][2]string{
		{"N__NNP", "PROPN"}, {"N__NST", "ADV"}, {"N__", "NOUN"}, {"V__VAUX", "AUX"}, {"V__", "VERB"}, {"PR", "PRON"},
		{"DM", "DET"}, {"JJ", "ADJ"}, {"RB", "ADV"}, {"PSP", "ADP"}, {"CC__CCD", "CCONJ"}, {"CC", "SCONJ"},
		{"QT__QTC", "NUM"}, {"QT__QTO", "ADJ"}, {"QT", "DET"}, {"RP__INJ", "INTJ"}, {"RP__INTF", "ADV"}, {"RP", "PART"},
		{"RD__PUNC", "PUNCT"}, {"RD__SYM", "PUNCT"},
	} {
		if strings.HasPrefix(tag, pair[0]) {
			return pair[1]
		}
	}
	return "X"
}

// ReadNames reads the people, places and organisations of IL-NER or WikiANN, without their types.
func ReadNames(path string) ([]Example, error) {
	sentences, err := ReadColumns(path, 2)
	examples := make([]Example, len(sentences))
	for i, s := range sentences {
		tags := s.Column(1)
		for j, tag := range tags {
			if _, kind, _ := strings.Cut(tag, "-"); !slices.Contains([]string{"NEP", "NEL", "NEO", "PER", "LOC", "ORG"}, kind) {
				tags[j] = "O"
			}
		}
		examples[i].Text, examples[i].Entities = JoinBIO(s.Column(0), tags)
	}
	return examples, err
}

// ReadTriggers reads the event triggers of the Hindi disaster articles, without their types.
func ReadTriggers(path string) ([]Example, error) {
	sentences, err := ReadColumns(path, 3)
	examples := make([]Example, len(sentences))
	for i, s := range sentences {
		examples[i] = Example{Lang: "hi", Words: s.Column(0)}
		examples[i].Text, examples[i].Events = JoinBIO(s.Column(0), s.Column(1))
	}
	return examples, err
}
