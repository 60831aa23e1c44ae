// Package typing repeats the TwiCal paper's Table 4: unsupervised types against a supervised
// maximum entropy classifier, on a calendar's top entries.
package typing

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"twical/internal/accuracy"
	"twical/internal/eventtype"
	"twical/internal/ml/classify"
)

const folds = 10

// answer is a classifier's label for one entry.
type answer struct {
	label       string
	probability float64
}

// Table4 scores each method at the threshold of probability that gives it the highest F1.
// Other counts as no answer. The paper's baseline sees an entry's entity and phrases; a second one
// also sees the words of its posts, as the type model does.
func Table4(entries []Entry, model *eventtype.Model) []accuracy.Row {
	unsupervised := func(sources eventtype.Sources) []answer {
		answers := make([]answer, len(entries))
		for i, e := range entries {
			answers[i].label, answers[i].probability = model.ClassifyBy(e.Event, sources)
		}
		return answers
	}
	row := func(measure string, answers []answer) accuracy.Row {
		return accuracy.Row{Measure: measure, Counts: bestF1(entries, answers)}
	}
	return []accuracy.Row{
		row("LinkLDA and seed terms", unsupervised(eventtype.FromCounts|eventtype.FromSeeds)),
		row("LinkLDA alone", unsupervised(eventtype.FromCounts)),
		row("Seed terms alone", unsupervised(eventtype.FromSeeds)),
		row("MaxEnt on entity and phrases, 10-fold", crossValidate(entries, false)),
		row("MaxEnt with words too, 10-fold", crossValidate(entries, true)),
	}
}

// bestF1 returns the counts at the best threshold.
func bestF1(entries []Entry, answers []answer) accuracy.Counts {
	var counts accuracy.Counts
	var order []int
	for i, e := range entries {
		if e.Label != eventtype.Other {
			counts.Wanted++
		}
		if answers[i].label != eventtype.Other {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(answers[b].probability, answers[a].probability) })
	best := counts
	for n, i := range order {
		if counts.Found++; answers[i].label == entries[i].Label {
			counts.Right++
		}
		// No threshold parts equal probabilities.
		atThreshold := n+1 == len(order) || answers[order[n+1]].probability < answers[i].probability
		if atThreshold && counts.F1() > best.F1() {
			best = counts
		}
	}
	return best
}

// crossValidate answers for each entry with a classifier that was trained on the other folds.
func crossValidate(entries []Entry, withWords bool) []answer {
	labels, ids := eventtype.Labels(), map[string]uint32{}
	examples := make([]classify.Example, len(entries))
	for i, e := range entries {
		examples[i].Class = slices.Index(labels, e.Label)
		for _, feature := range features(e.Event, withWords) {
			if _, ok := ids[feature]; !ok {
				ids[feature] = uint32(len(ids))
			}
			examples[i].Features = append(examples[i].Features, ids[feature])
		}
	}

	answers, place := make([]answer, len(entries)), rand.New(rand.NewPCG(1, 0)).Perm(len(entries))
	for fold := range folds {
		var training []classify.Example
		for i, example := range examples {
			if place[i]%folds != fold {
				training = append(training, example)
			}
		}
		model := classify.MaxEnt(training, classify.Shape{Features: len(ids), Classes: len(labels)}, 1)
		for i, example := range examples {
			if place[i]%folds == fold {
				class, probability := model.Classify(example.Features)
				answers[i] = answer{labels[class], probability}
			}
		}
	}
	return answers
}

// features returns the entity and the set of phrases, and perhaps the words that a tenth of the
// posts use.
func features(e eventtype.Event, withWords bool) []string {
	all := []string{"entity " + e.Entity}
	for _, p := range e.Phrases {
		all = append(all, "phrase "+p.Phrase)
	}
	if withWords {
		uses := map[string]int{}
		for _, word := range e.Words {
			feature := fmt.Sprint("word ", word)
			if uses[feature]++; uses[feature] == 1+e.Posts/10 {
				all = append(all, feature)
			}
		}
	}
	return all
}
