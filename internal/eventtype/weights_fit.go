package eventtype

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"
)

// Example is an event with all the labels that are right for it, best first.
type Example struct {
	Event
	Labels []string
}

// Parts says which parts of the classifier to use, to measure what each adds.
type Parts uint8

// The parts of the classifier.
const (
	SeedTerms    Parts = 1 << iota // the features that come from seed terms
	LearnedTypes                   // the features that come from LinkLDA
	Corrections                    // a fitted weight for each label, and for each seed term with a label
	AllParts     = SeedTerms | LearnedTypes | Corrections
)

func (p Parts) has(f feature) bool {
	if f < firstLearned {
		return p&SeedTerms != 0
	}
	return p&LearnedTypes != 0
}

// EqualWeights returns weights that need no examples: 1 for each feature of the given parts.
func EqualWeights(parts Parts) *Weights {
	w := &Weights{}
	for f := range featureCount {
		if parts.has(f) {
			w.features[f] = 1
		}
	}
	return w
}

// cell says that a label's score grows by value times a parameter.
type cell struct {
	label, parameter int32
	value            float64
}

// design is the examples as the optimiser takes them. Its parameters are the features' weights,
// then the labels' priors, then the corrections of seed terms.
type design struct {
	cells     [][]cell // for each example
	right     [][]int  // the labels of each example
	penalties []float64
	terms     []string // the key in savedWeights.Terms of each correction
}

// The L2 penalties, and how much an example's best label counts. They were chosen by leaving corpora out.
const (
	featureL2, priorL2, correctionL2 = 1, 20, 8
	bestLabelShare                   = 0.3
)

const firstPrior, firstCorrection = int(featureCount), int(featureCount) + len(labels)

// FitWeights returns the weights under which the examples' labels are most probable.
// Examples in a language that the model lacks, or without a known label, are left out.
func (m *Model) FitWeights(examples []Example, parts Parts) *Weights {
	d := newDesign(m.WithOverrides(nil), examples, parts)
	problem := optimize.Problem{
		Func: func(x []float64) float64 { return d.loss(x, make([]float64, len(x))) },
		Grad: func(gradient, x []float64) { d.loss(x, gradient) },
	}
	settings := &optimize.Settings{MajorIterations: 100, Converger: &optimize.FunctionConverge{Relative: 1e-4, Iterations: 3}}
	// An error only means that rounding stopped the last line search. The result is the best point all the same.
	result, _ := optimize.Minimize(problem, make([]float64, len(d.penalties)), settings, &optimize.LBFGS{})

	const minCorrection = 0.05
	saved := savedWeights{weightsVersion, map[string]float64{}, map[string]float64{}, map[string]float32{}}
	for i, x := range result.X {
		switch x = math.Round(x*1000) / 1000; {
		case i < firstPrior:
			saved.Features[featureNames[i]] = x
		case i < firstCorrection:
			saved.Priors[labels[i-firstPrior]] = x
		case math.Abs(x) >= minCorrection:
			saved.Terms[d.terms[i-firstCorrection]] = float32(x)
		}
	}
	return saved.compile()
}

func newDesign(m *Model, examples []Example, parts Parts) *design {
	d := &design{penalties: slices.Concat(slices.Repeat([]float64{featureL2}, firstPrior), slices.Repeat([]float64{priorL2}, len(labels)))}
	type correction struct {
		label, parameter int32
	}
	// A term is corrected only for the labels that it has, so that it cannot take on the subject of one corpus.
	corrections := map[termOf][]correction{}
	allow := func(of termOf, text string, label int) {
		if !slices.ContainsFunc(corrections[of], func(c correction) bool { return int(c.label) == label }) {
			corrections[of] = append(corrections[of], correction{int32(label), int32(len(d.penalties))})
			d.penalties, d.terms = append(d.penalties, correctionL2), append(d.terms, of.lang+" "+text+" "+labels[label])
		}
	}
	var gathered []*evidence
	for _, e := range examples {
		var right []int
		for _, label := range e.Labels {
			if i := indexOfLabel(label); i >= 0 && !slices.Contains(right, i) {
				right = append(right, i)
			}
		}
		if m.labelings[e.Lang] == nil || len(right) == 0 {
			continue
		}
		ev := gather(m.labelings[e.Lang], e.Event)
		gathered, d.right = append(gathered, ev), append(d.right, right)
		for _, use := range ev.terms {
			of, t := termOf{e.Lang, use.key}, ev.seeds[use.key]
			for _, v := range slices.Concat(t.votes, t.nameVotes) {
				allow(of, t.text, int(v.Topic))
			}
		}
	}
	cellsOf := func(ev *evidence, parts Parts) (cells []cell) {
		for label := range labels {
			for f, value := range ev.values[label] {
				if value != 0 && parts.has(feature(f)) {
					cells = append(cells, cell{int32(label), int32(f), value})
				}
			}
		}
		if parts&Corrections == 0 {
			return cells
		}
		for label := range labels {
			cells = append(cells, cell{int32(label), int32(firstPrior + label), 1})
		}
		for _, use := range ev.terms {
			for _, c := range corrections[termOf{ev.Lang, use.key}] {
				cells = append(cells, cell{c.label, c.parameter, use.weight})
			}
		}
		return cells
	}
	for _, ev := range gathered {
		d.cells = append(d.cells, cellsOf(ev, parts))
	}
	// The learned types know the examples' corpora better than they will know a user's posts.
	// So each example is also given without them, and the seed terms keep enough weight to work alone.
	if parts == AllParts {
		for i, ev := range gathered {
			d.cells, d.right = append(d.cells, cellsOf(ev, parts&^LearnedTypes)), append(d.right, d.right[i])
		}
	}
	return d
}

// loss returns the penalised negative log likelihood at x, and writes its gradient. An example
// asks for any of its labels, and with the weight bestLabelShare for its best one.
func (d *design) loss(x, gradient []float64) (loss float64) {
	for i, penalty := range d.penalties {
		loss += penalty / 2 * x[i] * x[i]
		gradient[i] = penalty * x[i]
	}
	const tiny = 1e-300 // keeps the loss finite far from the minimum
	for i, cells := range d.cells {
		var p [len(labels)]float64
		for _, c := range cells {
			p[c.label] += x[c.parameter] * c.value
		}
		softmax(p[:])
		right, anyRight := d.right[i], tiny
		for _, label := range right {
			anyRight += p[label]
		}
		loss -= (1-bestLabelShare)*math.Log(anyRight) + bestLabelShare*math.Log(p[right[0]]+tiny)
		// p becomes the slope of the loss by each label's score.
		for _, label := range right {
			p[label] -= (1 - bestLabelShare) * p[label] / anyRight
		}
		p[right[0]] -= bestLabelShare
		for _, c := range cells {
			gradient[c.parameter] += p[c.label] * c.value
		}
	}
	return loss
}
