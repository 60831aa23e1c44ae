package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// NaiveBayes trains a multinomial model. Smoothing, above 0, is added to the count of each feature
// that occurs; a feature that never occurs is ignored.
func NaiveBayes(examples []Example, shape Shape, smoothing float64) *Model {
	return estimate(count(examples, shape), smoothing)
}

// EM is how naive Bayes learns from unlabelled examples.
type EM struct {
	Smoothing float64
	// Weight is how much an unlabelled example counts. At 1, they can far outweigh the labelled ones.
	Weight float64
	Rounds int
}

// NaiveBayesEM starts from naive Bayes, and in each round labels the unlabelled examples with its
// probabilities and counts them too.
func NaiveBayesEM(examples []Example, unlabelled [][]uint32, shape Shape, em EM) *Model {
	labelled := count(examples, shape)
	model := estimate(labelled.clone(), em.Smoothing)
	var p []float64
	for range em.Rounds {
		counts := labelled.clone()
		for _, features := range unlabelled {
			p = model.Probabilities(p, features)
			floats.Scale(em.Weight, p)
			counts.add(features, p)
		}
		model = estimate(counts, em.Smoothing)
	}
	return model
}

// count returns, in a model's layout, how often each class occurs and each feature occurs with it.
func count(examples []Example, shape Shape) *Model {
	counts := newModel(shape.zeros(), shape)
	for _, e := range examples {
		counts.Bias[e.Class] += e.weight()
		for _, f := range e.Features {
			counts.Row(f)[e.Class] += e.weight()
		}
	}
	return counts
}

// estimate turns counts into log probabilities, in place.
func estimate(m *Model, smoothing float64) *Model {
	var seen [][]float64
	totals := make([]float64, len(m.Bias))
	for row := range slices.Chunk(m.Weights, len(m.Bias)) {
		if floats.Sum(row) > 0 {
			floats.AddConst(smoothing, row)
			floats.Add(totals, row)
			seen = append(seen, row)
		}
	}
	for _, row := range seen {
		for class, n := range row {
			row[class] = math.Log(n / totals[class])
		}
	}
	examples := floats.Sum(m.Bias) + smoothing*float64(len(m.Bias))
	for class, n := range m.Bias {
		m.Bias[class] = math.Log((n + smoothing) / examples)
	}
	return m
}
