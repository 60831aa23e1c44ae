package rank

import (
	"slices"

	"twical/internal/describe"
	"twical/internal/eventtype"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/namekind"
	"twical/internal/score"
)

// Verdict is a judgement of one story, against which any name or phrase for it can be checked.
type Verdict interface {
	// DateIsRight reports whether a happening of public interest is on the story's day.
	DateIsRight() bool
	NameIsRight(name string) bool
	PhraseIsRight(phrase string) bool
}

// Judged is a story with its verdict.
type Judged struct {
	Story *merge.Story
	Verdict
}

// The strength of each model's L2 penalty, chosen by leaving out one corpus at a time.
const (
	namesL2   = 2
	phrasesL2 = 2
	eventsL2  = 7
)

// Fit fits the models in the order in which they are used, since each sees the choices of those before it.
func Fit(judged []Judged, types *eventtype.Model, kinds namekind.Model) *Models {
	m := &Models{Version: formatVersion, Kinds: kinds}
	describer := m.Describer(types)
	// Only a real event has a right name or phrase.
	events := slices.DeleteFunc(slices.Clone(judged), func(j Judged) bool { return !j.DateIsRight() })

	var examples []logistic.Example
	// A story's type depends on its name, so the model of names is first fitted without the types.
	for _, optionsOf := range [...]func(*merge.Story) []describe.NameOption{describer.NameOptions, describer.TypedNameOptions} {
		examples = nil
		for _, j := range events {
			options := optionsOf(j.Story)
			for _, o := range options {
				examples = append(examples, example(o.Features, j.NameIsRight(o.Text), len(options)))
			}
		}
		m.Names = logistic.Fit(examples, namesL2)
	}

	examples = nil
	for _, j := range events {
		options := describer.PhraseOptions(describer.Describe(j.Story))
		for _, o := range options {
			examples = append(examples, example(o.Features, slices.ContainsFunc(o.Forms, j.PhraseIsRight), len(options)))
		}
	}
	m.Phrases = logistic.Fit(examples, phrasesL2)

	examples = nil
	for _, j := range judged {
		desc := describer.Describe(j.Story)
		examples = append(examples, example(score.Features(desc), j.DateIsRight(), 1))
	}
	m.Events = score.Fit(examples, eventsL2)
	return m
}

// example weighs one of an entry's options, so that an entry with very many does not drown the rest.
func example(features logistic.Vector, right bool, options int) logistic.Example {
	const fullWeightUpTo = 6
	return logistic.Example{Vector: features, Right: right, Weight: min(1, fullWeightUpTo/float64(options))}
}
