// Package train rebuilds the models in order, or adapts the built-in ones to a user's labelled posts.
package train

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"twical/internal/corpus"
	"twical/internal/corpus/published"
)

// Trainer writes one or more models with their cards.
type Trainer struct {
	name  string
	train func(context.Context, *Job) error
}

// typeWeights is the last step of "types", which can be run alone.
const typeWeights = "type-weights"

// all is in the order of training: event types are fitted on what the new taggers find.
var all = []Trainer{
	{"english", trainEnglish},
	{"name-kinds", trainNameKinds},
	{"places", trainPlaces},
	{"indic", trainIndic},
	{"publicity", trainPublicity},
	{"types", trainTypes},
	{typeWeights, trainTypeWeights},
	{"ranking", trainRanking},
}

// Names returns the trainers' names.
func Names() (names []string) {
	for _, t := range all {
		names = append(names, t.name)
	}
	return names
}

// Choose returns the named trainers, or all of them for no names.
func Choose(names []string) ([]Trainer, error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("%q is not one of %s", name, strings.Join(Names(), ", "))
		}
	}
	isChosen := func(name string) bool { return len(names) == 0 || slices.Contains(names, name) }
	return slices.DeleteFunc(slices.Clone(all), func(t Trainer) bool {
		return !isChosen(t.name) || t.name == typeWeights && isChosen("types")
	}), nil
}

// Run runs trainers on the job's corpora.
func Run(ctx context.Context, j *Job, trainers []Trainer) (err error) {
	if j.HeldOut, err = corpus.ReadHeldOut(j.Data); err != nil {
		return published.Explain(j.Data, err)
	}
	if err := os.MkdirAll(j.Out, 0o755); err != nil {
		return err
	}
	for _, t := range trainers {
		if err := t.train(ctx, j); err != nil {
			return fmt.Errorf("training %s: %w", t.name, published.Explain(j.Data, err))
		}
	}
	return nil
}
