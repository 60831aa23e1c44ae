package tagger

import (
	"math"

	"twical/internal/nlp/doc"
	"twical/shared/ml/crf"
)

// A margin is clipped to ±maxMargin. A post in which no phrase is possible gets -maxMargin.
const maxMargin = 8

// LikeliestEvent returns the best single event phrase of the post that was last tagged, even if Tag
// found none, and its margin: the log of how much likelier it is than no phrase at all. The span is
// empty if no token can be in a phrase.
func (t *Tagger) LikeliestEvent() (best doc.Span, margin float64) {
	chain := &t.model.Events
	if t.decoder == nil {
		return best, -maxMargin
	}
	scores := t.spans.scores
	const edge, impossible = eventLabels, math.MinInt32 / 2
	move := func(from, to int) int { return int(chain.Transitions[from*(eventLabels+1)+to]) }

	// A gain is a path's score less that of the path that stays outside.
	bestGain, begun, continued, first := impossible, impossible, impossible, 0
	length := len(t.decoder.tokens)
	for i := range length {
		if !t.decoder.maySpan(i) {
			begun, continued = impossible, impossible
			continue
		}
		before, after := outside, outside
		if i == 0 {
			before = edge
		}
		if i == length-1 {
			after = edge
		}
		enter := func(from, y int) int {
			return move(from, y) - move(before, outside) + scores.Of(i, chain.FirstLane+y) - scores.Of(i, chain.FirstLane+outside)
		}
		continued += enter(inside, inside)
		if second := begun + enter(begin, inside); second > continued {
			continued, first = second, i-1
		}
		begun = enter(before, begin)

		if gain := begun + move(begin, after) - move(outside, after); gain > bestGain {
			bestGain, best = gain, doc.Span{First: int32(i), End: int32(i + 1)}
		}
		if gain := continued + move(inside, after) - move(outside, after); gain > bestGain {
			bestGain, best = gain, doc.Span{First: int32(first), End: int32(i + 1)}
		}
	}
	return best, max(min(float64(bestGain)/crf.Unit, maxMargin), -maxMargin)
}
