// Package logistic is binary logistic regression over named features. Its models are small, and
// can be read as they are stored.
package logistic

import "math"

// Feature is a named number that describes an example.
type Feature struct {
	Name  string
	Value float64
}

// Vector is an example's features. One that is left out is 0.
type Vector []Feature

// Add adds a feature, unless it is 0.
func (v *Vector) Add(name string, value float64) {
	if value != 0 {
		*v = append(*v, Feature{name, value})
	}
}

// Flag adds a feature that is 1 if it holds.
func (v *Vector) Flag(name string, holds bool) {
	if holds {
		v.Add(name, 1)
	}
}

// AddCase adds one case of a feature that has a weight for each, such as one word of all words.
func (v *Vector) AddCase(name, which string, value float64) { v.Add(name+CaseMark+which, value) }

// CaseMark stands between the name of a feature and that of its case.
const CaseMark = " / "

// Model gives the log-odds that an example is right: Bias, plus each feature times its weight.
type Model struct {
	Bias    float64            `json:"bias"`
	Weights map[string]float64 `json:"weights"`
}

// LogOdds returns the log-odds that an example is right. Features without a weight are ignored.
func (m *Model) LogOdds(v Vector) float64 {
	sum := m.Bias
	for _, f := range v {
		sum += float64(m.Weights[f.Name] * f.Value) // the conversion keeps processors from fusing the two steps
	}
	return sum
}

// Probability returns the probability that an example is right.
func (m *Model) Probability(v Vector) float64 { return Sigmoid(m.LogOdds(v)) }

// Sigmoid turns log-odds into a probability.
func Sigmoid(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
