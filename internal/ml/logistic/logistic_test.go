package logistic

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFitRecoversTheModelThatMadeItsExamples(t *testing.T) {
	truth := Model{Bias: -0.5, Weights: map[string]float64{"size": 1.5, "flag": -1, "noise": 0}}
	random := rand.New(rand.NewPCG(1, 1))
	examples := make([]Example, 8000)
	for i := range examples {
		var v Vector
		v.Add("size", random.NormFloat64())
		v.Flag("flag", random.IntN(2) == 0)
		v.Add("noise", random.Float64())
		examples[i] = Example{Vector: v, Right: random.Float64() < truth.Probability(v), Weight: 1}
	}
	fitted := Fit(examples, 0.01)
	for name, want := range truth.Weights {
		if got := fitted.Weights[name]; math.Abs(got-want) > 0.2 {
			t.Errorf("%s weighs %v, want about %v", name, got, want)
		}
	}
	if penalised := Fit(examples, 1e4).Weights["size"]; penalised <= 0 || penalised > 0.5 {
		t.Errorf("under a heavy penalty, size weighs %v", penalised)
	}
}

// Without features, the best model gives the weighted share of the examples that are right.
func TestFitWeighsItsExamples(t *testing.T) {
	m := Fit([]Example{{Right: true, Weight: 3}, {Weight: 1}}, 1)
	if p := m.Probability(nil); math.Abs(p-0.75) > 1e-3 {
		t.Errorf("the probability is %v, want 0.75", p)
	}
}
