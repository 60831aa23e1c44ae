// Package typing repeats the TwiCal paper's Table 4: what each part of the type classifier adds,
// beside the paper's supervised baseline, on corpora that nothing was fitted on.
package typing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"twical/internal/accuracy"
	"twical/internal/eventtype"
	"twical/internal/ml/classify"
	recipe "twical/internal/recipe/typing"
)

// folds are the groups of corpora that are left out in turn. Corpora of one kind of account stay together.
var folds = [][]string{
	{"semeval-2011-2016", "stocknet-2014-2016", "hindi-tweets-2021", "tamil-news-2024-2025"},
	{"congress-2020", "congress-spring-2020", "sentiment140-2009", "malayalam-news-2014"},
	{"bluesky-firehose-2025", "public-figures-2014-2015", "crisislex-2012-2013", "health-news-2011-2015", "sample-stream-2019", "mastodon-public-2023"},
}

// answer is a classifier's label for one entry.
type answer struct {
	label       string
	probability float64
}

// method trains a classifier on examples, with the types that were learned without the same corpora.
type method struct {
	name  string
	train func(*eventtype.Model, []eventtype.Example) classifier
}

type classifier func(eventtype.Event) (label string, probability float64)

var methods = []method{
	{"Seed terms, equal weights", unfitted(eventtype.SeedTerms)},
	{"Seed terms and LinkLDA, equal weights", unfitted(eventtype.SeedTerms | eventtype.LearnedTypes)},
	{"LinkLDA, fitted", fitted(eventtype.LearnedTypes)},
	{"Seed terms, fitted", fitted(eventtype.SeedTerms | eventtype.Corrections)},
	{"Seed terms and LinkLDA, fitted (as shipped)", fitted(eventtype.AllParts)},
	{"MaxEnt on entity and phrases", maxEnt},
}

func unfitted(parts eventtype.Parts) func(*eventtype.Model, []eventtype.Example) classifier {
	return func(m *eventtype.Model, _ []eventtype.Example) classifier {
		return m.WithWeights(eventtype.EqualWeights(parts)).Classify
	}
}

func fitted(parts eventtype.Parts) func(*eventtype.Model, []eventtype.Example) classifier {
	return func(m *eventtype.Model, examples []eventtype.Example) classifier {
		return m.WithWeights(m.FitWeights(examples, parts)).Classify
	}
}

// Learn returns the types that are learned without the named corpora.
type Learn func(ctx context.Context, without ...string) (*eventtype.Model, error)

// Table4 scores each method at the threshold of probability that gives it the highest F1. An
// answer is right if the entry's verdict accepts it, and Other counts as no answer.
func Table4(ctx context.Context, judged []recipe.Judged, learn Learn) ([]accuracy.Row, error) {
	var tested []eventtype.Example
	answers := make([][]answer, len(methods))
	for _, fold := range folds {
		model, err := learn(ctx, fold...)
		if err != nil {
			return nil, err
		}
		first := len(tested)
		for _, j := range judged {
			if slices.Contains(fold, j.Corpus) {
				tested = append(tested, j.Example)
			}
		}
		for i, m := range methods {
			classify := m.train(model, recipe.Examples(judged, fold...))
			for _, e := range tested[first:] {
				label, probability := classify(e.Event)
				answers[i] = append(answers[i], answer{label, probability})
			}
		}
	}
	if len(tested) != len(judged) {
		return nil, fmt.Errorf("%d judged entries are of a corpus that no fold has", len(judged)-len(tested))
	}
	rows := make([]accuracy.Row, len(methods))
	for i, m := range methods {
		rows[i] = accuracy.Row{Measure: m.name, Counts: bestF1(tested, answers[i])}
	}
	return rows, nil
}

// bestF1 returns the counts at the best threshold.
func bestF1(entries []eventtype.Example, answers []answer) accuracy.Counts {
	var counts accuracy.Counts
	var order []int
	for i, e := range entries {
		if slices.ContainsFunc(e.Labels, func(label string) bool { return label != eventtype.Other }) {
			counts.Wanted++
		}
		if answers[i].label != eventtype.Other {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(answers[b].probability, answers[a].probability) })
	best := counts
	for n, i := range order {
		if counts.Found++; slices.Contains(entries[i].Labels, answers[i].label) {
			counts.Right++
		}
		// No threshold can separate answers with equal probabilities.
		atThreshold := n+1 == len(order) || answers[order[n+1]].probability < answers[i].probability
		if atThreshold && counts.F1() > best.F1() {
			best = counts
		}
	}
	return best
}

// maxEnt is the paper's baseline. It sees an entry's entity and phrases, and learns its best label.
func maxEnt(_ *eventtype.Model, examples []eventtype.Example) classifier {
	labels, ids := eventtype.Labels(), map[string]uint32{}
	featuresOf := func(e eventtype.Event, learning bool) (features []uint32) {
		names := []string{"entity " + e.Entity}
		for _, p := range e.Phrases {
			names = append(names, "phrase "+p.Phrase)
		}
		for _, name := range names {
			if _, known := ids[name]; !known && learning {
				ids[name] = uint32(len(ids))
			}
			if id, known := ids[name]; known {
				features = append(features, id)
			}
		}
		return features
	}
	var training []classify.Example
	for _, e := range examples {
		if class := slices.Index(labels, e.Labels[0]); class >= 0 {
			training = append(training, classify.Example{Class: class, Features: featuresOf(e.Event, true)})
		}
	}
	model := classify.MaxEnt(training, classify.Shape{Features: len(ids), Classes: len(labels)}, 1)
	return func(e eventtype.Event) (string, float64) {
		class, probability := model.Classify(featuresOf(e, false))
		return labels[class], probability
	}
}
