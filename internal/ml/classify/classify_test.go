package classify

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
)

var planted = Shape{Features: 300, Classes: 3}

// draw gives examples whose class owns a third of the features and prefers them.
func draw(random *rand.Rand, n int) []Example {
	examples := make([]Example, n)
	for i := range examples {
		e := &examples[i]
		e.Class = i % planted.Classes
		for range 12 {
			feature := random.IntN(300)
			if random.IntN(2) == 0 {
				feature = 100*e.Class + random.IntN(100)
			}
			e.Features = append(e.Features, uint32(feature))
		}
	}
	return examples
}

func accuracy(m *Model, examples []Example) float64 {
	right := 0.0
	for _, e := range examples {
		if class, _ := m.Classify(e.Features); class == e.Class {
			right++
		}
	}
	return right / float64(len(examples))
}

func TestNaiveBayesMatchesAWorkedExample(t *testing.T) {
	m := NaiveBayes([]Example{
		{Features: []uint32{0, 0, 1}, Class: 0, Weight: 2},
		{Features: []uint32{1, 2}, Class: 1},
	}, Shape{Features: 5, Classes: 2}, 1)
	first, second := 3.0/5*(5.0/9)*(1.0/9), 2.0/5*(1.0/5)*(2.0/5)
	const unseen = 4
	if got, want := m.Probabilities(nil, []uint32{0, 2, unseen})[0], first/(first+second); math.Abs(got-want) > 1e-12 {
		t.Errorf("probability %v, want %v", got, want)
	}
}

func TestUnlabelledExamplesHelpNaiveBayes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	labelled, test := draw(random, 15), draw(random, 600)
	var unlabelled [][]uint32
	for _, e := range draw(random, 1500) {
		unlabelled = append(unlabelled, e.Features)
	}
	alone := accuracy(NaiveBayes(labelled, planted, 1), test)
	helped := accuracy(NaiveBayesEM(labelled, unlabelled, planted, EM{Smoothing: 1, Weight: 1, Rounds: 10}), test)
	if helped < 0.9 || helped < alone+0.1 {
		t.Errorf("accuracy %.2f with unlabelled examples and %.2f without", helped, alone)
	}
}

func TestMaxEntGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	examples := draw(random, 10)
	examples[0].Weight = 2.5
	x, got := planted.zeros(), planted.zeros()
	for i := range x {
		x[i] = random.NormFloat64()
	}
	o := newObjective(examples, planted, 0.7)
	for i := range o.scales {
		o.scales[i] = 2 * random.Float64()
	}
	loss := func(x []float64) float64 { return o.loss(x, got) }
	want := fd.Gradient(nil, loss, x, &fd.Settings{Formula: fd.Central})
	if loss(x); !floats.EqualApprox(got, want, 1e-5) {
		t.Errorf("the gradients are %v apart", floats.Distance(got, want, math.Inf(1)))
	}
}

func TestMaxEntReachesTheMinimum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	examples := draw(random, 900)
	m := MaxEnt(examples, planted, 1)
	gradient := planted.zeros()
	newObjective(examples, planted, 1).loss(append(m.clone().Bias, m.Weights...), gradient)
	if steepest, right := floats.Norm(gradient, math.Inf(1)), accuracy(m, draw(random, 600)); steepest > 0.1 || right < 0.9 {
		t.Errorf("slope %v, accuracy %.2f", steepest, right)
	}
}

func TestBayesMaxEntLeansOnTellingFeatures(t *testing.T) {
	const telling, weak, other = 0, 1, 2
	examples := []Example{
		{Features: []uint32{telling, weak}, Class: 1, Weight: 10},
		{Features: []uint32{weak, other}, Class: 1, Weight: 10},
		{Features: []uint32{weak, other}, Class: 0, Weight: 15},
		{Features: []uint32{other}, Class: 0, Weight: 5},
	}
	shape := Shape{Features: 3, Classes: 2}
	odds := func(m *Model, f uint32) float64 { return m.Row(f)[1] - m.Row(f)[0] }
	plain, scaled := MaxEnt(examples, shape, 10), BayesMaxEnt(examples, shape, Blend{Smoothing: 1, L2: 10})
	if odds(scaled, telling) <= odds(plain, telling) || math.Abs(odds(scaled, weak)) >= math.Abs(odds(plain, weak)) {
		t.Errorf("weights %v, and %v without naive Bayes", scaled.Weights, plain.Weights)
	}
	blended := BayesMaxEnt(examples, shape, Blend{Smoothing: 1, L2: 10, Share: 0.5})
	if got, want := odds(blended, telling), odds(scaled, telling)+0.5*odds(NaiveBayes(examples, shape, 1), telling); math.Abs(got-want) > 1e-9 {
		t.Errorf("blended log odds %v, want %v", got, want)
	}
}

func TestNoExamplesGiveEvenOdds(t *testing.T) {
	for _, m := range []*Model{MaxEnt(nil, planted, 1), NaiveBayes(nil, planted, 1), BayesMaxEnt(nil, planted, Blend{Smoothing: 1, L2: 1, Share: 0.1})} {
		if _, p := m.Classify([]uint32{7}); math.Abs(p-1.0/3) > 1e-9 {
			t.Errorf("probability %v", p)
		}
	}
}
