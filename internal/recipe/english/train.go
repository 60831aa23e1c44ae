package english

import (
	"math/rand/v2"
	"slices"

	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// Options returns the settings of the English taggers, which were chosen on the development sets.
func Options(seed uint64) tagger.Options {
	return tagger.Options{
		Affixes:     tagger.Affixes{Prefix: 3, Suffix: 4},
		MinCount:    3,
		MaxPairs:    60_000,
		CapitalRuns: true,
		Beams:       tagger.Beams{POSBeam: 2.5 * crf.Unit, SpanBeam: 3.5 * crf.Unit},
		Dropout:     0.3,
		POS:         crf.Training{Epochs: 2, Rate: 0.15, L2: 1, Seed: seed},
		Entities:    crf.Training{Epochs: 6, Rate: 0.08, L2: 5, Seed: seed},
		Events:      crf.Training{Epochs: 4, Rate: 0.08, L2: 5, Seed: seed},

		EntityBias: -0.55, LowerCaseBias: 0.55, EventBias: 0.5,
	}
}

// The shipped model's share of posts that are repeated in lower case, and its number of made-up long names.
const (
	LoweredShare = 0.35
	LongNames    = 10_000
)

// Dataset returns the sets' posts as examples. loweredShare of those with entities come a second
// time in lower case, so that the taggers learn to find names without their capitals.
func Dataset(sets []Set, loweredShare float64, seed uint64) []tagger.Example {
	random := rand.New(rand.NewPCG(seed, 0))
	var examples []tagger.Example
	for _, set := range sets {
		for i := range set.Examples {
			e := set.Examples[i].Tokenized(set.Weight)
			examples = appendWeighted(examples, e, set.EventWeight)
			if e.Entities != nil && random.Float64() < loweredShare {
				examples = appendWeighted(examples, lowered(e), set.EventWeight)
			}
		}
	}
	return examples
}

// appendWeighted appends an example. If its event phrases have a weight of their own, they become a second
// example.
func appendWeighted(examples []tagger.Example, e tagger.Example, eventWeight float32) []tagger.Example {
	if eventWeight == 0 || e.Events == nil {
		return append(examples, e)
	}
	events := tagger.Example{Tokens: e.Tokens, Events: e.Events, Weight: eventWeight}
	e.Events = nil
	return append(examples, e, events)
}

func lowered(e tagger.Example) tagger.Example {
	e.Tokens = slices.Clone(e.Tokens)
	for i := range e.Tokens {
		e.Tokens[i].Case = min(e.Tokens[i].Case, token.Lower)
	}
	return e
}
