package wordclass

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"
)

const (
	rounds = 8
	// fittedWords is how many words place the centres. The vectors of rarer ones are mostly noise.
	fittedWords = 20_000
)

// Cluster returns a class from 0 to classes-1 for each word. Frequent words must come first.
func (v Vectors) Cluster(classes int, seed uint64) []int32 {
	fitted := min(v.len(), fittedWords)
	centres := Vectors{make([]float32, min(classes, fitted)*dimensions)}
	for c, w := range rand.New(rand.NewPCG(seed, 0)).Perm(fitted)[:centres.len()] {
		copy(centres.row(c), v.row(w))
	}
	sums := Vectors{slices.Clone(centres.values)}
	for range rounds {
		clear(sums.values)
		for w := range fitted {
			blas32.Axpy(1, vector(v.row(w)), vector(sums.row(centres.nearest(v.row(w)))))
		}
		for c := range centres.len() {
			normalise(sums.row(c))
		}
		centres, sums = sums, centres
	}
	classOf := make([]int32, v.len())
	for w := range classOf {
		classOf[w] = int32(centres.nearest(v.row(w)))
	}
	return classOf
}

func (v Vectors) nearest(to []float32) int {
	best, bestCosine := 0, float32(-2)
	for i := range v.len() {
		if cosine := blas32.Implementation().Sdot(dimensions, v.row(i), 1, to, 1); cosine > bestCosine {
			best, bestCosine = i, cosine
		}
	}
	return best
}
