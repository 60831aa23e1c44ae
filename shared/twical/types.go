package twical

import (
	"context"

	"twical/internal/eventtype"
	"twical/internal/input"
	"twical/internal/mention"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/internal/rank"
)

type (
	// TypeModel gives entries their types, such as Concert or Sports.
	TypeModel = eventtype.Model
	// TypeSample is the posts that a TypeModel is fitted on.
	TypeSample = eventtype.Sample
	// FitOptions says how to fit a store's types.
	FitOptions = pipeline.FitOptions
	// FitResult says what came of a fit.
	FitResult = pipeline.FitResult
)

// The results of a fit that leaves the present model in place.
const (
	FitSaved       = pipeline.FitSaved // it was interrupted, and can be resumed
	FitTooFewPosts = pipeline.FitTooFewPosts
	FitNoNewPosts  = pipeline.FitNoNewPosts
	FitNotBetter   = pipeline.FitNotBetter
)

// TypeModel returns the model that types the store's entries. Reports of the model must leave out the
// names and phrases for which hidden is true.
func (s *Store) TypeModel(ctx context.Context) (_ *TypeModel, hidden func(name string) bool, err error) {
	chosen, err := settings.Load(ctx, s.storage.Table)
	if err != nil {
		return nil, nil, err
	}
	model, err := pipeline.TypeModel(ctx, s.storage, s.types)
	return model, rank.Options{HiddenNames: chosen.Hidden}.Withholds(), err
}

// FitTypes learns event types from the store's posts. The new model replaces the present one only if
// it does better.
func (s *Store) FitTypes(ctx context.Context, o FitOptions) (FitResult, error) {
	o.Base = s.types
	result, err := pipeline.FitTypes(ctx, s.storage, o)
	if err != nil {
		return result, err
	}
	return result, s.Settle(ctx)
}

// LabelType gives a label of the user's own to one of a language's types, by its number or by its
// automatic label. An empty label takes that back.
func (s *Store) LabelType(ctx context.Context, lang, target, label string) error {
	model, _, err := s.TypeModel(ctx)
	if err != nil {
		return err
	}
	return s.changeSettings(ctx, func(chosen *settings.Settings) (err error) {
		chosen.Overrides, err = model.WithOverrides(chosen.Overrides).Relabel(lang, target, label)
		return err
	})
}

// SampleForTypes tags an input, and keeps a sample of at most size posts to fit types on.
func (t *Tagger) SampleForTypes(ctx context.Context, in Input, size int) (*TypeSample, ReadSummary, error) {
	sample := eventtype.NewSample(size)
	newWorker := func() func([]Post) ([]eventtype.Observation, error) {
		tagger := t.borrow()
		return func(posts []Post) (observed []eventtype.Observation, _ error) {
			for i := range posts {
				if posts[i].Deleted {
					continue
				}
				if r, ok := mention.FromDoc(tagger.TagDated(&posts[i])); ok {
					observed = append(observed, eventtype.Observe(&r))
				}
			}
			return observed, nil
		}
	}
	summary, err := input.Read(ctx, in.Files, in.ReadOptions, newWorker, func(observed []eventtype.Observation) error {
		for _, o := range observed {
			sample.Add(o)
		}
		return nil
	})
	return sample, summary, err
}
