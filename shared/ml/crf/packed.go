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
