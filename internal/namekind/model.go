package namekind

import (
	_ "embed"
	"math"

	"twical/internal/ml/classify"
	"twical/internal/namekey"
)

// FileName is the name of the model's file.
const FileName = "names.kinds"

// Model is a row of signed bytes for each bucket, and a last one for the bias. A row has a weight for each kind.
type Model string

// Shipped is the model inside the binary.
//
//go:embed shipped/names.kinds
var Shipped Model

// unit is what a weight of 1 is stored as.
const unit = 16

// Of returns the probability of each kind for a name as it is written.
func (m Model) Of(name string) (p Probabilities) {
	if namekey.IsCashtag(name) {
		p[Company] = 1
		return p
	}
	var buffer [24]uint32
	var scores [Kinds]int
	for _, row := range append(appendFeatures(buffer[:0], name, false), buckets) {
		for kind := range scores {
			scores[kind] += int(int8(m[int(row)*len(scores)+kind]))
		}
	}
	sum := 0.0
	for kind, score := range scores {
		p[kind] = math.Exp(float64(score) / unit)
		sum += p[kind]
	}
	for kind := range p {
		p[kind] /= sum
	}
	return p
}

// Example is a name with its kind.
type Example struct {
	Name string
	Kind Kind
}

// Fit returns the model of some labelled names.
func Fit(examples []Example) Model {
	// The penalty is weak, because most names are labelled once and the model should know them again.
	const l2 = 0.25
	var bags []classify.Example
	for _, e := range examples {
		// Each is also shown as if it were new, so that the model learns from words and endings too.
		for _, asUnknown := range [...]bool{false, true} {
			bags = append(bags, classify.Example{Features: appendFeatures(nil, e.Name, asUnknown), Class: int(e.Kind)})
		}
	}
	fitted := classify.MaxEnt(bags, classify.Shape{Features: buckets, Classes: int(Kinds)}, l2)
	var file []byte
	for _, weight := range append(fitted.Weights, fitted.Bias...) {
		file = append(file, byte(int8(max(math.MinInt8, min(math.Round(weight*unit), math.MaxInt8)))))
	}
	return Model(file)
}
