package classify

import "gonum.org/v1/gonum/floats"

// Blend is how naive Bayes guides maximum entropy.
type Blend struct {
	Smoothing, L2 float64
	// Share is how much of naive Bayes's weights is added to the result. Those weights are
	// overconfident, so the share is small.
	Share float64
}

// BayesMaxEnt trains maximum entropy on features that are scaled by how well naive Bayes finds them
// to tell the classes apart, after Wang and Manning (2012). Rare but telling features then count,
// which suits small sets.
func BayesMaxEnt(examples []Example, shape Shape, b Blend) *Model {
	bayes := NaiveBayes(examples, shape, b.Smoothing)
	o := newObjective(examples, shape, b.L2)
	for i := range o.scales {
		row := bayes.Row(uint32(i / shape.Classes))
		o.scales[i] = floats.Max(row) - floats.Min(row)
	}
	model := o.minimum()
	floats.AddScaled(model.Weights, b.Share, bayes.Weights)
	return model
}
