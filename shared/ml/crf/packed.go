package crf

import (
	"math"
	"slices"
)

// Unit is how many steps of a packed score make one unit of log-probability.
const Unit = 16

// A packed row gives each label a lane: one byte in a model, and sixteen bits in a sum. Rows are
// padded to whole vectors of eight lanes.
const vectorLanes = 8

// Width returns the bytes in a packed row of that many lanes.
func Width(lanes int) int { return (lanes + vectorLanes - 1) &^ (vectorLanes - 1) }

// Quantise writes weights into a packed row, from a lane on. Adding a constant to all of a
// position's labels changes no decision, so weights are shifted to be unsigned. Those too far
// below the best are clipped.
func Quantise(row []byte, firstLane int, weights []float32) {
	floor := max(slices.Min(weights), slices.Max(weights)-float32(math.MaxUint8)/Unit)
	for y, w := range weights {
		row[firstLane+y] = uint8(max(w-floor, 0)*Unit + 0.5)
	}
}

// Dequantise reads weights from a packed row, from a lane on.
func Dequantise(weights []float32, row []byte, firstLane int) {
	for y := range weights {
		weights[y] = float32(row[firstLane+y]) / Unit
	}
}

// Blocks is a table of packed rows, in numbered blocks. The rows of a block are for neighbouring positions.
type Blocks struct {
	bytes []byte
	size  int // of a block
	last  uint32
}

// NewBlocks views bytes as blocks of that size, which is a multiple of a row's Width. There must be
// at least one. A number past the last block stands for the last.
func NewBlocks(bytes []byte, size int) Blocks {
	if size <= 0 || size%vectorLanes != 0 || len(bytes) < size {
		panic("crf: no whole block of packed rows")
	}
	return Blocks{bytes, size, uint32(len(bytes)/size - 1)}
}

// Prefetch asks the processor to start loading blocks into its cache, and does not wait for them.
func (b *Blocks) Prefetch(numbers []uint32) { prefetchBlocks(b.bytes, b.size, b.last, numbers) }

// Margin is how far before and after a sequence rows may be added.
const Margin = 3

// Scores sums packed rows for each position. A position may get 256 rows.
type Scores struct {
	sums  []uint16 // [Margin+position][width]
	width int
}

// Reset clears the sums, for a sequence of that length and rows of that Width.
func (s *Scores) Reset(length, width int) {
	if width <= 0 || width > MaxLabels || width%vectorLanes != 0 {
		panic("crf: not the width of a packed row")
	}
	s.width = width
	zero(&s.sums, (length+2*Margin)*width)
}

// AddEach adds the first numbered block to the positions from first on, the next block one position later, and so on.
func (s *Scores) AddEach(first int, b *Blocks, numbers []uint32) { s.add(first, s.width, b, numbers) }

// AddAll adds all the numbered blocks to the positions from first on.
func (s *Scores) AddAll(first int, b *Blocks, numbers []uint32) { s.add(first, 0, b, numbers) }

func (s *Scores) add(first, step int, b *Blocks, numbers []uint32) {
	if len(numbers) > 0 && b.size > 0 {
		// This slice makes the bounds check that the vector code goes without.
		sums := s.sums[(first+Margin)*s.width:][:(len(numbers)-1)*step+b.size]
		addBlocks(sums, step, b.bytes, b.size, b.last, numbers)
	}
}

// Of returns a lane's sum at a position.
func (s *Scores) Of(t, lane int) int { return int(s.sums[(t+Margin)*s.width+lane]) }

// BestLane, given to Near, stands for whichever lane has the highest sum.
const BestLane = -1

// Near writes, for each position, the set of lanes whose sum is at most beam below that of one lane.
func (s *Scores) Near(sets []uint64, lane int, beam uint16) {
	if lane >= s.width {
		panic("crf: no such lane")
	}
	if len(sets) > 0 {
		nearLanes(sets, s.sums[Margin*s.width:][:len(sets)*s.width], s.width, lane, beam)
	}
}
