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

// Leeway returns the most that the transitions can add to a path's score for each position at which it has a
// label in place of the usual one. So if every label scores more than its leeway below the usual one at
// every position of a stretch, the best path has the usual one throughout.
func (c *Chain) Leeway(label, usual int) uint16 {
	boundary := c.Labels
	score := func(from, to int) int { return int(c.Transitions[from*(c.Labels+1)+to]) }
	in := score(boundary, label) - score(boundary, usual)
	for from := range c.Labels {
		in = max(in, score(from, label)-score(usual, usual))
	}
	out := max(0, score(label, usual)-score(usual, usual), score(label, boundary)-score(usual, boundary))
	return uint16(min(max(in+out, 0), math.MaxUint16))
}

// Valid reports whether a chain that was read from a file fits rows of that width.
func (c *Chain) Valid(width int) bool {
	return c.Labels > 0 && c.FirstLane >= 0 && c.Labels <= width && c.FirstLane <= width-c.Labels && width <= MaxLabels &&
		len(c.Transitions) == (c.Labels+1)*(c.Labels+1)
}

// A node is a label at a position, with the score of the best path that ends in it. The score is
// in the high bits and the label, inverted, in the low ones. So the highest of some nodes names its
// own label, and of equal scores the lower label wins.
type node int64

const (
	labelBits = 7 // the boundary is one more than MaxLabels
	labelMask = 1<<labelBits - 1
)

func (n node) label() uint8 { return ^uint8(n) & labelMask }

// extended returns the next position's node for a label, whose own score is sum. n must already include the
// transition to that label.
func (n node) extended(label uint, sum uint16) node {
	return ((n | labelMask) ^ node(label)) + node(sum)<<labelBits
}

// moves has the scores of the transitions into one label. It is indexed by the low bits of the previous node,
// which hold that node's label.
type moves [labelMask + 1]int32

// best returns the best of the nodes to come from, with the transition added to its score.
func (m *moves) best(nodes []node) node {
	best := node(math.MinInt64)
	for _, n := range nodes {
		best = max(best, n+node(m[n&labelMask]))
	}
	return best
}

// Decoder runs the Viterbi algorithm for one chain, reusing its memory.
type Decoder struct {
	scores    *Scores
	firstLane int
	into      []moves // each label, and then the boundary
	nodes     [2][MaxLabels]node
	previous  [][MaxLabels]uint8 // by position and label: the label before it on its best path
}

// NewDecoder returns a decoder of the sequences that scores will hold.
func (c *Chain) NewDecoder(scores *Scores) *Decoder {
	d := &Decoder{scores: scores, firstLane: c.FirstLane, into: make([]moves, c.Labels+1)}
	for i, score := range c.Transitions {
		from, to := i/len(d.into), i%len(d.into)
		d.into[to][from^labelMask] = int32(score) << labelBits
	}
	return d
}

// Best writes the path of labels with the highest score. allowed has a bit set of labels for each position, none
// of them empty. The time at a position is the size of its set times that of the one before. A tie goes to the
// path with the lower labels, compared from the end.
func (d *Decoder) Best(path []uint8, allowed []uint64) {
	path = path[:len(allowed)]
	// Every path goes through a position that has one label, so only the stretches between such
	// positions need a search. Most positions have one.
	first, before := 0, uint8(0)
	for t, set := range allowed {
		if set&(set-1) == 0 {
			label := uint8(bits.TrailingZeros64(set))
			if path[t] = label; t > first {
				d.Stretch(path[first:t], allowed[first:t], first, before, label)
			}
			first, before = t+1, label
		}
	}
	if first < len(allowed) {
		d.Stretch(path[first:], allowed[first:], first, before, 0)
	}
}

// Stretch is Best for a part of the sequence, which starts at position first. before and after are the fixed
// labels on each side of it. They are ignored at the sequence's ends.
func (d *Decoder) Stretch(path []uint8, allowed []uint64, first int, before, after uint8) {
	into, width := d.into, d.scores.width
	if first == 0 {
		before = uint8(len(into) - 1)
	}
	if first+len(allowed) == d.scores.length {
		after = uint8(len(into) - 1)
	}
	sums := d.scores.sums[(margin+first)*width+d.firstLane:]
	nodes, count := &d.nodes[0], uint(0)
	for set := allowed[0]; set != 0; set &= set - 1 {
		y := uint(bits.TrailingZeros64(set))
		nodes[count%MaxLabels] = node(into[y][^before&labelMask]).extended(y, sums[y])
		count++
	}
	if len(allowed) == 1 {
		path[0] = into[after].best(nodes[:count]).label()
		return
	}
	d.finish(path, allowed, nodes[:count], sums, &into[after])
}

// finish goes on from the nodes of a stretch's first position.
func (d *Decoder) finish(path []uint8, allowed []uint64, nodes []node, sums []uint16, out *moves) {
	if len(d.previous) < len(allowed) {
		d.previous = make([][MaxLabels]uint8, 2*len(allowed))
	}
	path, previous := path[:len(allowed)], d.previous[:len(allowed)]
	for t := 1; t < len(allowed); t++ {
		next := &d.nodes[t&1]
		nodes = next[:d.step(allowed[t], sums[t*d.scores.width:], nodes, next, &previous[t])]
	}
	label := out.best(nodes).label()
	for t := len(path) - 1; t >= 0; t-- {
		path[t], label = label, previous[t][label%MaxLabels]
	}
}

// step writes the nodes of one position, given those of the position before, and counts them.
func (d *Decoder) step(set uint64, sums []uint16, nodes []node, next *[MaxLabels]node, previous *[MaxLabels]uint8) (count uint) {
	for ; set != 0; set &= set - 1 {
		y := uint(bits.TrailingZeros64(set)) % MaxLabels
		best := d.into[y].best(nodes)
		previous[y], next[count%MaxLabels] = best.label(), best.extended(y, sums[y])
		count++
	}
	return count
}
