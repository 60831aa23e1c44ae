// Package tagging repeats the TwiCal paper's experiments on entities and event phrases. As there,
// the span taggers learn from the named set alone: no other labels and no teacher.
package tagging

import (
	"context"
	"path/filepath"
	"slices"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/tagger"
	"twical/internal/recipe/english"
)

const (
	folds = 4
	seed  = 1
)

// Table2 cross-validates entity segmentation on Ritter's tweets.
func Table2(ctx context.Context, data string, withStreams bool) ([]accuracy.Row, error) {
	tweets, err := corpus.ReadEntitiesAsLabelled(filepath.Join(data, "english", "wnut16", "train"))
	if err != nil {
		return nil, err
	}
	b, err := newBench(ctx, data, tweets, withStreams)
	if err != nil {
		return nil, err
	}
	scores, err := b.crossValidate(ctx, b.withPOS, b.distinct(tweets))
	return []accuracy.Row{{Measure: "Entities, 4-fold", Counts: scores.Entities}}, err
}

// Table3 cross-validates event phrases on Ritter's tweets, with and without parts of speech, and
// scores a tagger that learnt from TimeBank on the same tweets.
func Table3(ctx context.Context, data string, withStreams bool) ([]accuracy.Row, error) {
	tweets, err := corpus.ReadPosts(filepath.Join(data, "model-labelled", "en-ritter.jsonl"))
	if err != nil {
		return nil, err
	}
	b, err := newBench(ctx, data, tweets, withStreams)
	if err != nil {
		return nil, err
	}
	tweets = b.distinct(tweets)
	full, err := b.crossValidate(ctx, b.withPOS, tweets)
	if err != nil {
		return nil, err
	}
	withoutPOS, err := tagger.TrainPOS(ctx, b.lexicon, nil, b.options)
	if err != nil {
		return nil, err
	}
	noPOS, err := b.crossValidate(ctx, withoutPOS, tweets)
	if err != nil {
		return nil, err
	}

	var news []corpus.Example
	articles, _ := filepath.Glob(filepath.Join(data, "english", "tempeval3", "train", "TimeBank", "*.tml"))
	for _, article := range articles {
		lines, err := corpus.ReadTimeML(article)
		if err != nil {
			return nil, err
		}
		news = append(news, lines...)
	}
	var timeBank accuracy.Scores
	err = b.score(ctx, &timeBank, b.withPOS, news, tweets)
	return []accuracy.Row{
		{Measure: "Event phrases, 4-fold", Counts: full.Events},
		{Measure: "Without parts of speech", Counts: noPOS.Events},
		{Measure: "Trained on TimeBank", Counts: timeBank.Events},
	}, err
}

// bench is what the experiments share.
type bench struct {
	heldOut *corpus.HeldOut
	lexicon *tagger.Lexicon
	options tagger.Options
	withPOS *tagger.Model
}

// newBench learns word classes from the streams or, without them, from the text of the labelled sets.
func newBench(ctx context.Context, data string, tweets []corpus.Example, withStreams bool) (*bench, error) {
	heldOut, err := corpus.ReadHeldOut(data)
	if err != nil {
		return nil, err
	}
	sets, err := english.ReadPOSSets(data, heldOut)
	if err != nil {
		return nil, err
	}
	posts := heldOut.Drop(slices.Clone(tweets))
	for _, set := range sets {
		posts = append(posts, set.Examples...)
	}
	if withStreams {
		if posts, err = corpus.ReadStreams(data, "en", heldOut); err != nil {
			return nil, err
		}
	}
	b := &bench{heldOut: heldOut, options: english.Options(seed)}
	b.options.Entities.Epochs, b.options.Events.Epochs = 15, 15 // a small set needs more passes
	b.options.EntityBias, b.options.LowerCaseBias = -0.25, 0.25 // and finds fewer names
	if b.lexicon, err = english.NewLexicon(data, posts, seed); err != nil {
		return nil, err
	}
	b.withPOS, err = tagger.TrainPOS(ctx, b.lexicon, english.Dataset(sets, 0, seed), b.options)
	return b, err
}

// distinct drops test posts, and repeats that would stand in two folds.
func (b *bench) distinct(examples []corpus.Example) []corpus.Example {
	return corpus.Distinct(b.heldOut.Drop(examples))
}

func (b *bench) crossValidate(ctx context.Context, pos *tagger.Model, examples []corpus.Example) (accuracy.Scores, error) {
	var scores accuracy.Scores
	for fold := range folds {
		from, to := fold*len(examples)/folds, (fold+1)*len(examples)/folds
		if err := b.score(ctx, &scores, pos, slices.Concat(examples[:from], examples[to:]), examples[from:to]); err != nil {
			return scores, err
		}
	}
	return scores, nil
}

func (b *bench) score(ctx context.Context, scores *accuracy.Scores, pos *tagger.Model, training, test []corpus.Example) error {
	examples := english.Dataset([]english.Set{{Examples: training, Weight: 2}}, 0, seed)
	model, err := tagger.TrainSpans(ctx, pos, b.lexicon, examples, b.options)
	if err != nil {
		return err
	}
	scores.Add(nlp.Only("en", &nlp.Language{Taggers: model}).NewTagger(nlp.Options{}), test)
	return nil
}
