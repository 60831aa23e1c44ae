// Package fire repeats the experiments of Sristy, Krishna and Somayajulu (FIRE 2017) on our
// messages. No model here learns an entity or an event phrase from the teacher.
package fire

import (
	"context"
	"iter"

	"twical/internal/corpus"
	"twical/internal/nlp/tagger"
	"twical/internal/recipe/indic"
)

const (
	folds = 5
	seed  = 1
)

// Bench is what the experiments on one language share.
type Bench struct {
	data     string
	in       *indic.Input
	settings indic.Settings
	lexicon  *tagger.Lexicon
	// pos tags parts of speech, and noPOS gives every token the same one.
	pos, noPOS *tagger.Model
}

// NewBench reads a language's corpora, and trains its word classes and parts of speech.
func NewBench(ctx context.Context, data, lang string) (*Bench, error) {
	heldOut, err := corpus.ReadReserved(data)
	if err != nil {
		return nil, err
	}
	b := &Bench{data: data, settings: indic.NewSettings(seed)}
	if b.in, err = indic.ReadInput(data, lang, heldOut); err != nil {
		return nil, err
	}
	b.lexicon = indic.NewLexicon(b.in, b.settings.Lexicon)
	if b.noPOS, err = tagger.TrainPOS(ctx, b.lexicon, nil, b.settings.Taggers); err != nil {
		return nil, err
	}
	b.pos, err = tagger.TrainPOS(ctx, b.lexicon, indic.Dataset(b.in.Sets, b.settings), b.settings.Taggers)
	return b, err
}

func (b *Bench) messages() []corpus.Example {
	return corpus.Distinct(b.in.Examples(indic.Messages, indic.MoreMessages))
}

// split yields the training and test parts of each fold.
func split[T any](all []T) iter.Seq2[[]T, []T] {
	return func(yield func(training, test []T) bool) {
		for fold := range folds {
			var training, test []T
			for i, item := range all {
				if i%folds == fold {
					test = append(test, item)
				} else {
					training = append(training, item)
				}
			}
			if !yield(training, test) {
				return
			}
		}
	}
}

func withPOS(name string, with bool) string {
	if with {
		return name + " + POS"
	}
	return name
}
