package indic

import (
	"slices"
	"strconv"

	"twical/internal/corpus"
	"twical/internal/lang"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// Settings are the choices of training.
type Settings struct {
	Lexicon tagger.LexiconOptions
	Taggers tagger.Options
	// Weights is how much a post of each role counts. A set that counts for nothing is left out.
	Weights    [Names + 1]float32
	Classifier ClassifierSettings
}

// NewSettings returns the settings of all three languages, which were chosen on held-out training messages.
func NewSettings(seed uint64) Settings {
	return Settings{
		Lexicon: tagger.LexiconOptions{MaxWords: 24_000, MinCount: 2, FrequentWords: 600, Classes: []int{16, 60, 200}, Seed: seed},
		Taggers: tagger.Options{
			Affixes:  tagger.Affixes{Prefix: 6, Suffix: 6, Reach: 1},
			MinCount: 4,
			MaxPairs: 30_000,
			Beams:    tagger.Beams{POSBeam: 2.5 * crf.Unit, SpanBeam: 2.5 * crf.Unit},
			Dropout:  0.2,
			POS:      crf.Training{Epochs: 4, Rate: 0.15, L2: 1, Seed: seed},
			Entities: crf.Training{Epochs: 8, Rate: 0.1, L2: 10, Seed: seed},
			Events:   crf.Training{Epochs: 8, Rate: 0.1, L2: 10, Seed: seed},

			EntityBias: 0.4, EventBias: 0.3,
		},
		Weights:    [...]float32{Messages: 2, MoreMessages: 2, Taught: 1, Own: 4, PartsOfSpeech: 1, Names: 0},
		Classifier: ClassifierSettings{Method: BayesMaxEnt, L2: 20, Trust: 0.75, Bias: -0.15},
	}
}

// NewLexicon learns the words of all the input's texts. It gives each word two traits: its stem, and how often
// that stem is part of a name in the sets whose role is Names.
func NewLexicon(in *Input, o tagger.LexiconOptions) *tagger.Lexicon {
	var texts []string
	for _, e := range slices.Concat(in.Unlabelled, in.Examples(Own, PartsOfSpeech, Names)) {
		texts = append(texts, e.Text)
	}
	lexicon := tagger.NewLexicon(texts, o)
	uses := countNames(in.Examples(Names))
	for w := 1; w < len(lexicon.Words); w++ {
		word := &lexicon.Words[w]
		root := lang.StemName(word.Spelling)
		word.Traits = append(word.Traits, "stem "+root, "name "+uses[root].describe())
	}
	return lexicon
}

type nameUse struct{ inName, all int }

func (u nameUse) describe() string {
	if u.all == 0 {
		return "unseen"
	}
	return strconv.Itoa(3*u.inName/u.all) + strconv.FormatBool(u.all > 2)
}

func countNames(examples []corpus.Example) map[string]nameUse {
	uses := map[string]nameUse{}
	for i := range examples {
		l := examples[i].Tokenized(1)
		inName := make([]int, len(l.Tokens))
		for _, s := range l.Entities {
			for t := s.First; t < s.End; t++ {
				inName[t] = 1
			}
		}
		for t := range l.Tokens {
			root := lang.StemName(l.Tokens[t].Norm)
			uses[root] = nameUse{uses[root].inName + inName[t], uses[root].all + 1}
		}
	}
	return uses
}

// Dataset returns the sets' posts as examples.
func Dataset(sets []Set, s Settings) []tagger.Example {
	var examples []tagger.Example
	for _, set := range sets {
		if s.Weights[set.Role] == 0 {
			continue
		}
		for i := range set.Examples {
			l := set.Examples[i].Tokenized(s.Weights[set.Role])
			if set.Role == Taught {
				l.POS = withTagsOfKinds(l.POS, l.Tokens)
			}
			examples = append(examples, l)
		}
	}
	return examples
}

// withTagsOfKinds gives fixed tags to links, mentions, hashtags, cashtags and emoji. No treebank has such tokens,
// so the teacher's tags for them are guesses.
func withTagsOfKinds(tags []string, tokens []token.Token) []string {
	tags = slices.Clone(tags)
	for i := range tags {
		switch tokens[i].Kind {
		case token.URL, token.Mention, token.Hashtag, token.Cashtag:
			tags[i] = "X"
		case token.Emoticon, token.Emoji:
			tags[i] = "SYM"
		}
	}
	return tags
}
