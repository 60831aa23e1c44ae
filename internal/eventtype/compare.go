package eventtype

import (
	"fmt"
	"math"
	"slices"
)

// MinPostsToReplace is the fewest posts of a language whose fit may replace a serving model's.
const MinPostsToReplace = 5000

// Verdict compares a fit of one language with the serving model.
//
// The test needs no labelled data. It takes posts that neither model was fitted on and whose
// phrase is a strong seed term, hides all seed terms, and asks each model for that term's label
// from the entities and other words. Likelihood would not do: any fit on a user's posts predicts
// their names better than a model that never saw them, however little it knows of their types.
type Verdict struct {
	Lang  string
	Posts int // fitted on
	Tests int
	// FitRight and ServingRight are how many of the tests each got right.
	FitRight, ServingRight int
	// Better is true if the fit has enough posts, and its lead is too large to be chance.
	Better bool
}

func (v Verdict) String() string {
	judgement := "It is not shown to be better."
	if v.Better {
		judgement = "It is better."
	}
	return fmt.Sprintf("%s: learned from %d posts. Of %d other posts with their seed terms hidden, it types %d right, and the present model %d. %s",
		v.Lang, v.Posts, v.Tests, v.FitRight, v.ServingRight, judgement)
}

// Improve returns serving with each language replaced in which the fit is better, if any is.
func (f *Fit) Improve(serving *Model) (next *Model, better bool) {
	next, _ = f.Compare(serving)
	return next, next.Version() != serving.Version()
}

// Compare returns Improve's model, and the verdict on each language of the fit.
func (f *Fit) Compare(serving *Model) (next *Model, verdicts []Verdict) {
	fitted, plain := f.Model(), serving.WithOverrides(nil)
	var winners []*language
	for _, c := range f.saved.Chains {
		v, disputed := Verdict{Lang: c.Data.Lang, Posts: c.Data.Posts}, 0
		for _, o := range c.Tests {
			want, ok := seededLabel(o)
			if !ok {
				continue
			}
			fit, old := fitted.guesses(o, want), plain.guesses(o, want)
			v.Tests, v.FitRight, v.ServingRight = v.Tests+1, v.FitRight+fit, v.ServingRight+old
			disputed += fit ^ old
		}
		// McNemar's test, at two standard deviations.
		v.Better = v.Posts >= MinPostsToReplace && float64(v.FitRight-v.ServingRight) > 2*math.Sqrt(float64(disputed))
		if v.Better {
			winners = append(winners, fitted.labelings[v.Lang].language)
		}
		verdicts = append(verdicts, v)
	}
	if len(winners) == 0 {
		return serving, verdicts
	}
	return modelOf(winners).Over(serving), verdicts
}

// seededLabel returns the label of a post's first phrase that is strong for one.
func seededLabel(o Observation) (label int, ok bool) {
	for _, phrase := range o.Phrases {
		if label, ok := strongLabel(lexiconOf(o.Lang).strongest(phrase).votes); ok && label != otherIndex {
			return label, true
		}
	}
	return 0, false
}

// guesses hides a post's phrases and seed words, and returns 1 if the model still finds the given label most
// probable.
func (m *Model) guesses(o Observation, label int) int {
	l := m.labelings[o.Lang]
	if l == nil {
		return 0
	}
	ev := newEvidence(l)
	defer ev.release()
	for _, name := range o.Entities {
		ev.addCounts(typesOfEntity, &l.Entities, entityKey(name), 1)
	}
	for _, word := range o.Words {
		if len(ev.seeds[word].votes) == 0 {
			ev.addCounts(typesOfWords, &l.Words, uint32(word), 1)
		}
	}
	ev.finish()
	own := ev.values[label][inferredTypes]
	if own == 0 || slices.ContainsFunc(ev.values, func(v [featureCount]float64) bool { return v[inferredTypes] > own }) {
		return 0
	}
	return 1
}
