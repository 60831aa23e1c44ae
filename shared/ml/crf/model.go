// Package crf is a linear-chain conditional random field (Lafferty, McCallum and Pereira, 2001).
//
// A Model has real weights and is what Train makes. For tagging, Quantise packs its rows into
// bytes, a Table finds a feature's rows, Scores adds them with vector instructions, and a Decoder
// finds the best labels.
package crf

// MaxLabels is the most labels that a model can have, so that a set of labels fits a uint64.
const MaxLabels = 64

// Model is a CRF's weights.
type Model struct {
	Labels int
	// Rows is a [row][Labels] matrix. A row holds what a feature adds to each label of one position.
	Rows []float32
	// Transitions is a [Labels+1][Labels+1] matrix, from and to. The extra label is the
	// boundary, which comes before and after every sequence.
	Transitions []float32
}

// NewModel returns a model whose weights are zero.
func NewModel(labels, rows int) *Model {
	return &Model{Labels: labels, Rows: make([]float32, rows*labels), Transitions: make([]float32, (labels+1)*(labels+1))}
}

// Row returns one row of weights.
func (m *Model) Row(row int) []float32 { return m.Rows[row*m.Labels : (row+1)*m.Labels] }

// Feature adds the Count rows that start at Row to the Count positions that start at At. So one feature can score
// a token and its neighbours. Positions outside the sequence are skipped.
type Feature struct{ Row, At, Count int32 }

// Sequence is one labelled input.
type Sequence struct {
	Features []Feature
	Labels   []uint8
	Weight   float32 // multiplies its log-likelihood
}

// within returns the feature's first row and its positions in a sequence of that length.
func (f Feature) within(length int) (row, from, to int) {
	from = max(int(f.At), 0)
	return int(f.Row) + from - int(f.At), from, min(int(f.At+f.Count), length)
}
