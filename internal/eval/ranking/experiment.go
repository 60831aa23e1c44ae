package ranking

import (
	"context"
	"sync"

	"twical/internal/eventtype"
	"twical/internal/nlp/doc"
	"twical/internal/rank"
	recipe "twical/internal/recipe/ranking"
	"twical/shared/post"
)

// Experiment holds what the measurements of calendars share.
type Experiment struct {
	corpora  recipe.Corpora
	options  rank.Options
	training func() (*recipe.Training, error)
}

// NewExperiment returns an experiment with the ranking models in a folder, or the shipped ones for "".
func NewExperiment(ctx context.Context, data string, tag func(*post.Post) *doc.Doc, types *eventtype.Model, modelsDir string) (*Experiment, error) {
	models, err := rank.Load(modelsDir)
	training := sync.OnceValues(func() (*recipe.Training, error) { return recipe.ReadTraining(ctx, data, tag) })
	return &Experiment{recipe.OpenCorpora(ctx, data, tag), rank.Options{Types: types, Models: models}, training}, err
}

// open returns a corpus and the options to rank it with. If heldOut is set, their models are fitted without it.
func (e *Experiment) open(corpus string, heldOut bool) (*recipe.Stream, rank.Options, error) {
	corpora, options := e.corpora, e.options
	if heldOut {
		training, err := e.training()
		if err != nil {
			return nil, options, err
		}
		corpora, options.Models = training.Corpora, training.Fit(options.Types, corpus)
	}
	stream, err := corpora(corpus)
	return stream, options, err
}
