// Package classify trains linear classifiers of sparse features: naive Bayes, naive Bayes with
// unlabelled examples (Nigam and others, 2000) and maximum entropy.
package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Example is a bag of features with its class. A feature that is listed twice counts twice.
type Example struct {
	Features []uint32
	Class    int
	Weight   float64 // how much the example counts; 0 means 1
}

func (e Example) weight() float64 {
	if e.Weight == 0 {
		return 1
	}
	return e.Weight
}

// Shape says that features are below Features, and classes below Classes.
type Shape struct{ Features, Classes int }

// Model scores a class as its bias plus its weight for each feature. It serves many goroutines.
type Model struct {
	Bias    []float64 // [class]
	Weights []float64 // [feature][class]
}

// newModel lays a model over parameters, which hold the biases and then the weights.
func newModel(parameters []float64, shape Shape) *Model {
	return &Model{Bias: parameters[:shape.Classes], Weights: parameters[shape.Classes:]}
}

func (s Shape) zeros() []float64 { return make([]float64, (1+s.Features)*s.Classes) }

// Row returns a feature's weight for each class.
func (m *Model) Row(feature uint32) []float64 {
	return m.Weights[int(feature)*len(m.Bias):][:len(m.Bias)]
}

// LogOdds turns a model of two classes into one bias and one weight for each feature, which add up to
// the log-odds of the second class.
func (m *Model) LogOdds() (bias float64, weights []float64) {
	for row := range slices.Chunk(m.Weights, 2) {
		weights = append(weights, row[1]-row[0])
	}
	return m.Bias[1] - m.Bias[0], weights
}

// Classify returns the likeliest class and its probability.
func (m *Model) Classify(features []uint32) (class int, probability float64) {
	p := m.Probabilities(nil, features)
	class = floats.MaxIdx(p)
	return class, p[class]
}

// Probabilities returns the probability of each class, in buf if it is large enough.
func (m *Model) Probabilities(buf []float64, features []uint32) []float64 {
	scores := m.scores(buf, features)
	softmax(scores)
	return scores
}

func (m *Model) scores(buf []float64, features []uint32) []float64 {
	scores := append(buf[:0], m.Bias...)
	for _, f := range features {
		for class, w := range m.Row(f) {
			scores[class] += w
		}
	}
	return scores
}

// add adds an amount per class to the biases and to each feature's row.
func (m *Model) add(features []uint32, amounts []float64) {
	floats.Add(m.Bias, amounts)
	for _, f := range features {
		row := m.Row(f)
		for class, amount := range amounts {
			row[class] += amount
		}
	}
}

func (m *Model) clone() *Model {
	return &Model{Bias: slices.Clone(m.Bias), Weights: slices.Clone(m.Weights)}
}

// softmax turns scores into probabilities, and returns the log of their normaliser.
func softmax(scores []float64) float64 {
	logTotal := floats.LogSumExp(scores)
	for i, s := range scores {
		scores[i] = math.Exp(s - logTotal)
	}
	return logTotal
}
