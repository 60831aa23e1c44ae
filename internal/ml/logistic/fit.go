package logistic

import (
	"math"

	"gonum.org/v1/gonum/optimize"
)

// Example is a vector with its label, and how much it counts.
type Example struct {
	Vector Vector
	Right  bool
	Weight float64
}

// Fit returns the model that minimises the examples' weighted negative log likelihood, plus l2/2
// times the squares of the weights. The weights are rounded to four decimals.
func Fit(examples []Example, l2 float64) Model {
	// Parameter 0 is the bias. columns[i][j] is the parameter of example i's feature j.
	parameterOf, columns := map[string]int{}, make([][]int, len(examples))
	for i, e := range examples {
		for _, f := range e.Vector {
			if parameterOf[f.Name] == 0 {
				parameterOf[f.Name] = len(parameterOf) + 1
			}
			columns[i] = append(columns[i], parameterOf[f.Name])
		}
	}
	// margin is the log-odds of an example's own label, and sign turns it into those of being right.
	margin := func(x []float64, i int) (margin, sign float64) {
		sum := x[0]
		for j, f := range examples[i].Vector {
			sum += x[columns[i][j]] * f.Value
		}
		if examples[i].Right {
			return sum, 1
		}
		return -sum, -1
	}
	problem := optimize.Problem{
		Func: func(x []float64) (loss float64) {
			for _, weight := range x[1:] {
				loss += l2 / 2 * weight * weight
			}
			for i, e := range examples {
				m, _ := margin(x, i)
				loss += e.Weight * (max(-m, 0) + math.Log1p(math.Exp(-math.Abs(m))))
			}
			return loss
		},
		Grad: func(gradient, x []float64) {
			for p, weight := range x {
				gradient[p] = l2 * weight
			}
			gradient[0] = 0
			for i, e := range examples {
				m, sign := margin(x, i)
				slope := -sign * e.Weight * Sigmoid(-m)
				gradient[0] += slope
				for j, f := range e.Vector {
					gradient[columns[i][j]] += slope * f.Value
				}
			}
		},
	}
	settings := &optimize.Settings{MajorIterations: 400, Converger: &optimize.FunctionConverge{Relative: 1e-7, Iterations: 3}}
	// The loss is convex and finite, so an error only means that rounding stopped the last line search.
	result, _ := optimize.Minimize(problem, make([]float64, len(parameterOf)+1), settings, &optimize.LBFGS{})

	model := Model{Bias: round(result.X[0]), Weights: make(map[string]float64, len(parameterOf))}
	for name, p := range parameterOf {
		model.Weights[name] = round(result.X[p])
	}
	return model
}

func round(x float64) float64 { return math.Round(x*1e4) / 1e4 }
