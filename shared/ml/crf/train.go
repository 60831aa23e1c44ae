package crf

import (
	"context"
	"math"
	"math/rand/v2"
)

// Training says how to fit a model.
type Training struct {
	Epochs int
	Rate   float64 // AdaGrad's step size, which falls to zero over the run
	L2     float64 // the loss gains L2/2 times the sum of the rows' squared weights
	Seed   uint64
	// OnlyErrors learns only from positions whose right label has a probability of a half or less, and
	// leaves the transitions alone. Use it to train a good model further on few sequences. Otherwise the
	// many positions that it has right push it toward the commonest label, and it loses recall.
	OnlyErrors bool
}

// Source writes the i-th sequence into s, reusing its slices. It may vary it at random.
type Source func(i int, random *rand.Rand, s *Sequence)

const (
	// shrinksPerEpoch is how often the penalty is applied. Between times, a step touches only the
	// rows of its sequence.
	shrinksPerEpoch = 8
	// converged is the squared gradient below which a position causes no update. Most positions are below it.
	converged = 1e-6
	// damping keeps a row's first step in proportion to its error.
	damping = 0.5
)

// Train maximises the penalised log-likelihood of count sequences, by AdaGrad (Duchi, Hazan and
// Singer, 2011) with one step size a row. The same seed gives the same model.
func (m *Model) Train(ctx context.Context, count int, source Source, how Training) error {
	random := rand.New(rand.NewPCG(how.Seed, 0))
	optimiser := adaGrad{model: m, onlyErrors: how.OnlyErrors, rowSquares: make([]float32, len(m.Rows)/m.Labels), moveSquares: make([]float64, len(m.Transitions))}
	var s Sequence
	done, interval := 0, max(count/shrinksPerEpoch, 1)
	for range how.Epochs {
		for _, i := range random.Perm(count) {
			rate := how.Rate * min(1, 2*(1-float64(done)/float64(how.Epochs*count)))
			if source(i, random, &s); len(s.Labels) > 0 {
				optimiser.step(&s, rate)
			}
			if done++; done%interval == 0 {
				optimiser.shrink(rate * how.L2 * float64(interval) / float64(count))
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

type adaGrad struct {
	model       *Model
	onlyErrors  bool
	lattice     Lattice
	rowSquares  []float32 // the sums of squared gradients so far
	moveSquares []float64
	errors      []float32 // [position][label], weighted
	squares     []float32 // [position]
}

func (a *adaGrad) step(s *Sequence, rate float64) {
	m, length := a.model, len(s.Labels)
	a.lattice.Fill(m, s.Features, length)
	byScore, byMove := a.lattice.gradient(s.Labels)

	if a.onlyErrors {
		clear(byMove)
		for t, y := range s.Labels {
			// The right label's derivative is its probability less 1.
			if derivatives := byScore[t*m.Labels:][:m.Labels]; derivatives[y] > -0.5 {
				clear(derivatives)
			}
		}
	}
	zero(&a.errors, len(byScore))
	zero(&a.squares, length)
	for t := range length {
		for i := t * m.Labels; i < (t+1)*m.Labels; i++ {
			a.errors[i] = float32(byScore[i]) * s.Weight
			a.squares[t] += a.errors[i] * a.errors[i]
		}
	}
	for _, f := range s.Features {
		for row, t, to := f.within(length); t < to; row, t = row+1, t+1 {
			if a.squares[t] < converged {
				continue
			}
			a.rowSquares[row] += a.squares[t]
			size := float32(rate) / float32(math.Sqrt(float64(a.rowSquares[row]+damping)))
			weights := m.Row(row)
			for y, g := range a.errors[t*m.Labels:][:len(weights)] {
				weights[y] -= size * g
			}
		}
	}
	for i, g := range byMove {
		if g *= float64(s.Weight); g*g > converged*converged {
			a.moveSquares[i] += g * g
			m.Transitions[i] -= float32(rate * g / math.Sqrt(a.moveSquares[i]+damping))
		}
	}
}

// shrink takes the proximal step of the L2 penalty, at each row's own step size.
func (a *adaGrad) shrink(strength float64) {
	for row, squares := range a.rowSquares {
		if squares == 0 {
			continue
		}
		factor := float32(1 / (1 + strength/math.Sqrt(float64(squares+damping))))
		weights := a.model.Row(row)
		for y := range weights {
			weights[y] *= factor
		}
	}
}
