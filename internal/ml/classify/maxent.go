package classify

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

const maxEntIterations = 100

// MaxEnt trains multinomial logistic regression by L-BFGS. It minimises the examples' negative log
// likelihood plus l2/2 times the squares of the weights; 1 is a usual l2.
func MaxEnt(examples []Example, shape Shape, l2 float64) *Model {
	return newObjective(examples, shape, l2).minimum()
}

// objective is the loss as a function of the parameters. A weight is its scale times its parameter,
// and only the parameter is penalised, so a weight with a large scale grows more freely.
type objective struct {
	examples []Example
	shape    Shape
	l2       float64
	scales   []float64 // as Model.Weights
	model    *Model    // at the latest parameters
}

func newObjective(examples []Example, shape Shape, l2 float64) *objective {
	return &objective{examples, shape, l2, slices.Repeat([]float64{1}, shape.Features*shape.Classes), newModel(shape.zeros(), shape)}
}

func (o *objective) minimum() *Model {
	// The optimiser asks for the loss and then the gradient at one point, and one pass gives both.
	at, gradient, loss := []float64(nil), o.shape.zeros(), 0.0
	evaluate := func(x []float64) float64 {
		if !slices.Equal(x, at) {
			at = append(at[:0], x...)
			loss = o.loss(x, gradient)
		}
		return loss
	}
	problem := optimize.Problem{
		Func: evaluate,
		Grad: func(dst, x []float64) { evaluate(x); copy(dst, gradient) },
	}
	settings := &optimize.Settings{
		MajorIterations: maxEntIterations,
		Converger:       &optimize.FunctionConverge{Relative: 1e-5, Iterations: 3},
	}
	// The loss is convex and finite, so an error means that rounding stopped the last line search.
	// The result is the best point all the same.
	result, _ := optimize.Minimize(problem, o.shape.zeros(), settings, &optimize.LBFGS{Store: 6})
	o.moveTo(result.X)
	return o.model
}

func (o *objective) moveTo(x []float64) {
	copy(o.model.Bias, x)
	floats.MulTo(o.model.Weights, o.scales, x[o.shape.Classes:])
}

// loss returns the loss at x, and writes its gradient.
func (o *objective) loss(x, gradient []float64) float64 {
	o.moveTo(x)
	clear(gradient)
	slope, penalised := newModel(gradient, o.shape), x[o.shape.Classes:]
	loss := o.l2 / 2 * floats.Dot(penalised, penalised)
	var p []float64
	for _, e := range o.examples {
		p = o.model.scores(p, e.Features)
		right := p[e.Class]
		loss += e.weight() * (softmax(p) - right)
		p[e.Class]--
		floats.Scale(e.weight(), p)
		slope.add(e.Features, p)
	}
	floats.Mul(slope.Weights, o.scales)
	floats.AddScaled(slope.Weights, o.l2, penalised)
	return loss
}
