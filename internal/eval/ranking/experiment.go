package ranking

import (
	"sync"

	"twical/internal/eventtype"
	"twical/internal/rank"
	recipe "twical/internal/recipe/ranking"
)

// Experiment holds what the measurements of calendars share.
type Experiment struct {
	corpora recipe.Corpora
	options rank.Options
	judged  func() ([]recipe.Judged, error)
}

// NewExperiment returns an experiment with the ranking models in a folder, or the shipped ones for "".
func NewExperiment(corpora recipe.Corpora, types *eventtype.Model, modelsDir string) (*Experiment, error) {
	models, err := rank.Load(modelsDir)
	judged := sync.OnceValues(func() ([]recipe.Judged, error) {
		verdicts, err := recipe.BuiltInVerdicts()
		if err != nil {
			return nil, err
		}
		return recipe.Match(corpora, verdicts)
	})
	return &Experiment{corpora, rank.Options{Types: types, Models: models}, judged}, err
}

// open returns a corpus and the options to rank it with. If heldOut is set, their models are fitted without it.
func (e *Experiment) open(corpus string, heldOut bool) (*recipe.Stream, rank.Options, error) {
	options := e.options
	if heldOut {
		judged, err := e.judged()
		if err != nil {
			return nil, options, err
		}
		options.Models = rank.Fit(recipe.Without(judged, corpus), options.Types)
	}
	stream, err := e.corpora(corpus)
	return stream, options, err
}

// Table5Options returns the options for Table 5, whose models are fitted without its corpus.
func (e *Experiment) Table5Options() (rank.Options, error) {
	_, options, err := e.open(semEval2015, true)
	return options, err
}
