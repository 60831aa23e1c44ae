// Package wordclass groups words that are used alike, from unlabelled sequences of them.
//
// A word is described by its positive pointwise mutual information with the frequent words at each
// place around it (Levy and Goldberg, 2014). Those rows are projected on their main directions,
// found by subspace iteration, and grouped by spherical k-means.
package wordclass

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"
)

const (
	dimensions = 96
	reach      = 2
	places     = 2 * reach
	iterations = 3
	// smoothing flattens the contexts' frequencies, which keeps rare ones from looking telling.
	smoothing = 0.75
)

// Vectors is a [word][dimensions] matrix whose rows have length one, or zero for a word not seen.
type Vectors struct{ values []float32 }

func (v Vectors) len() int { return len(v.values) / dimensions }

func (v Vectors) row(i int) []float32 { return v.values[i*dimensions : (i+1)*dimensions] }

func vector(values []float32) blas32.Vector {
	return blas32.Vector{N: len(values), Inc: 1, Data: values}
}

type cell struct {
	column int32
	value  float32
}

// Embed returns a vector for each word. Words are numbered from 0, and asContext says what each
// is as a neighbour: a number from 1 up, which rare words should share.
func Embed(sequences [][]int32, asContext []int32, seed uint64) Vectors {
	columns := places * (int(slices.Max(asContext)) + 1)
	rows := associations(sequences, asContext, columns)
	random := rand.New(rand.NewPCG(seed, 0))
	basis := Vectors{make([]float32, columns*dimensions)}
	for i := range basis.values {
		basis.values[i] = float32(random.NormFloat64())
	}
	words := Vectors{make([]float32, len(rows)*dimensions)}
	for iteration := 0; ; iteration++ {
		clear(words.values)
		for w, row := range rows {
			for _, c := range row {
				blas32.Axpy(c.value, vector(basis.row(int(c.column))), vector(words.row(w)))
			}
		}
		if iteration == iterations {
			break
		}
		clear(basis.values)
		for w, row := range rows {
			for _, c := range row {
				blas32.Axpy(c.value, vector(words.row(w)), vector(basis.row(int(c.column))))
			}
		}
		basis.orthonormaliseColumns()
	}
	for w := range rows {
		normalise(words.row(w))
	}
	return words
}

// associations returns each word's positive PMI with each context at each place, as a unit row.
func associations(sequences [][]int32, asContext []int32, columns int) [][]cell {
	neighbours := make([][]int32, len(asContext))
	totals := make([]float64, columns)
	for _, sequence := range sequences {
		for i, word := range sequence {
			for place, offset := range [places]int{-2, -1, 1, 2} {
				column := int32(place) // context 0 is the edge of the sequence
				if j := i + offset; j >= 0 && j < len(sequence) {
					column += places * asContext[sequence[j]]
				}
				neighbours[word] = append(neighbours[word], column)
				totals[column]++
			}
		}
	}
	sum := 0.0
	for column, total := range totals {
		totals[column] = math.Pow(total, smoothing)
		sum += totals[column]
	}

	rows := make([][]cell, len(asContext))
	counts := make([]float64, columns)
	for w, seen := range neighbours {
		for _, column := range seen {
			counts[column]++
		}
		squares := 0.0
		for _, column := range seen {
			count := counts[column]
			if count == 0 {
				continue
			}
			counts[column] = 0
			if pmi := math.Log(count / float64(len(seen)) / (totals[column] / sum)); pmi > 0 {
				pmi *= count / (count + 1) // a pair that was seen only once may be chance
				if place := column % places; place == 0 || place == places-1 {
					pmi *= 0.6 // the nearest words tell more about a word than these do
				}
				rows[w] = append(rows[w], cell{column, float32(pmi)})
				squares += pmi * pmi
			}
		}
		for i := range rows[w] {
			rows[w][i].value /= float32(math.Sqrt(squares))
		}
		neighbours[w] = nil
	}
	return rows
}

// orthonormaliseColumns is the modified Gram-Schmidt process.
func (v Vectors) orthonormaliseColumns() {
	column := func(j int) blas32.Vector { return blas32.Vector{N: v.len(), Inc: dimensions, Data: v.values[j:]} }
	for j := range dimensions {
		before := blas32.Nrm2(column(j))
		for earlier := range j {
			blas32.Axpy(-blas32.Dot(column(j), column(earlier)), column(earlier), column(j))
		}
		scale := float32(0) // for a column that is only rounding error, as with few contexts
		if length := blas32.Nrm2(column(j)); length > before*1e-5 {
			scale = 1 / length
		}
		blas32.Scal(scale, column(j))
	}
}

func normalise(values []float32) {
	if length := blas32.Nrm2(vector(values)); length > 0 {
		blas32.Scal(1/length, vector(values))
	}
}
