package crf

import (
	"math"
	"math/bits"
	"slices"
)

// Chain is the part of a packed model that links neighbouring labels.
type Chain struct {
	Labels      int
	FirstLane   int     // where its labels start in a packed row, which several chains may share
	Transitions []int16 // as in Model, in steps of Unit
}

// Chain quantises the model's transitions.
func (m *Model) Chain(firstLane int) Chain {
	c := Chain{Labels: m.Labels, FirstLane: firstLane, Transitions: make([]int16, len(m.Transitions))}
	for i, w := range m.Transitions {
		c.Transitions[i] = int16(math.Round(float64(w) * Unit))
	}
	return c
}

// Model returns a model with the chain's transitions, and that many rows of zeros.
func (c *Chain) Model(rows int) *Model {
	m := NewModel(c.Labels, rows)
	for i, w := range c.Transitions {
		m.Transitions[i] = float32(w) / Unit
	}
	return m
}

// Shifted returns a copy of the chain in which each use of a label scores that many steps more.
func (c *Chain) Shifted(label int, steps int16) Chain {
	shifted := Chain{c.Labels, c.FirstLane, slices.Clone(c.Transitions)}
	for from := range c.Labels + 1 {
		shifted.Transitions[from*(c.Labels+1)+label] += steps
	}
	return shifted
}

// Valid reports whether a chain that was read from a file fits rows of that width.
func (c *Chain) Valid(width int) bool {
	return c.Labels > 0 && c.FirstLane >= 0 && c.Labels <= width && c.FirstLane <= width-c.Labels && width <= MaxLabels &&
		len(c.Transitions) == (c.Labels+1)*(c.Labels+1)
}

// Decoder runs the Viterbi algorithm, reusing its memory.
type Decoder struct{ nodes []node }

// node is an allowed label at a position, with the best path that ends in it.
type node struct {
	score    int64
	previous int32
	moves    uint16 // where the label's row of transitions starts
	label    uint8
}

// Best appends the labels with the highest score. allowed has a set of labels for each position,
// none of them empty; the time goes by the product of neighbouring sets' sizes. Of equal paths,
// the one with the lower labels, from the end back, wins.
func (d *Decoder) Best(labels []uint8, c *Chain, scores *Scores, allowed []uint64) []uint8 {
	start := len(labels)
	labels = slices.Grow(labels, len(allowed))[:start+len(allowed)]
	path := labels[start:][:len(allowed)]
	for t, set := range allowed {
		path[t] = uint8(bits.TrailingZeros64(set))
	}
	// Every path goes through a position that has one label, so only the stretches between such
	// positions need a search. Most positions have one.
	for t := 0; t < len(allowed); t++ {
		if allowed[t]&(allowed[t]-1) != 0 {
			t = d.searchStretch(path, t, c, scores, allowed)
		}
	}
	return labels
}

// searchStretch finds the best labels from first up to the next position that has only one, and returns that position.
func (d *Decoder) searchStretch(path []uint8, first int, c *Chain, scores *Scores, allowed []uint64) (end int) {
	stride := int32(c.Labels + 1)
	before, after := int32(c.Labels), c.Labels // the boundary
	if first > 0 {
		before = int32(path[first-1])
	}
	nodes := append(d.nodes[:0], node{moves: uint16(before * stride)})
	from := 0
	for end = first; end < len(allowed) && allowed[end]&(allowed[end]-1) != 0; end++ {
		row, to := scores.sums[(end+Margin)*scores.width+c.FirstLane:], len(nodes)
		for set := allowed[end]; set != 0; set &= set - 1 {
			y := int32(bits.TrailingZeros64(set))
			score, previous := bestInto(nodes[from:to], c.Transitions[y:])
			nodes = append(nodes, node{score + int64(row[y]), int32(from) + previous, uint16(y * stride), uint8(y)})
		}
		from = to
	}
	d.nodes = nodes

	if end < len(path) {
		after = int(path[end])
	}
	_, last := bestInto(nodes[from:], c.Transitions[after:])
	for t, at := end-1, int32(from)+last; t >= first; t, at = t-1, nodes[at].previous {
		path[t] = nodes[at].label
	}
	return end
}

// bestInto returns the best of the nodes to come from. It puts each node's index in the low bits of
// its score, so that taking the maximum finds both without a branch.
func bestInto(nodes []node, column []int16) (score int64, index int32) {
	best := int64(math.MinInt64)
	for i := range nodes {
		best = max(best, (nodes[i].score+int64(column[nodes[i].moves]))*MaxLabels+int64(MaxLabels-1-i))
	}
	return best >> 6, MaxLabels - 1 - int32(best&(MaxLabels-1))
}
