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
		Affixes:  tagger.Affixes{Prefix: 3, Suffix: 4},
		MinCount: 3,
		Dropout:  0.3,
		POS:      crf.Training{Epochs: 2, Rate: 0.15, L2: 1, Seed: seed},
		Entities: crf.Training{Epochs: 5, Rate: 0.08, L2: 5, Seed: seed},
		Events:   crf.Training{Epochs: 5, Rate: 0.08, L2: 5, Seed: seed},

		EventBias: 0.55,
	}
}

// LoweredShare is the loweredShare of the shipped model.
const LoweredShare = 0.3

// Lessons returns the sets' posts as lessons. loweredShare of those with entities come a second
// time in lower case, so that the taggers learn to find names without their capitals.
func Lessons(sets []Set, loweredShare float64, seed uint64) []tagger.Lesson {
	random := rand.New(rand.NewPCG(seed, 0))
	var lessons []tagger.Lesson
	for _, set := range sets {
		for i := range set.Examples {
			l := set.Examples[i].Lesson(set.Weight)
			lessons = append(lessons, l)
			if l.Entities != nil && random.Float64() < loweredShare {
				lessons = append(lessons, lowered(l))
			}
		}
	}
	return lessons
}

func lowered(l tagger.Lesson) tagger.Lesson {
	l.Tokens = slices.Clone(l.Tokens)
	for i := range l.Tokens {
		l.Tokens[i].Case = min(l.Tokens[i].Case, token.Lower)
	}
	return l
}
