package eventtype

import (
	"math"
	"slices"

	"twical/internal/keyword"
	"twical/shared/calendar"
)

// Event is what the posts behind one calendar entry say.
type Event struct {
	Lang    string
	Entity  string   // as written
	Related []string // as written
	Posts   int
	Phrases []calendar.PhraseCount
	Words   []keyword.Hash // the words of some or all of its posts, joined in any order
}

// minLift is how much more probable the evidence must make a label. Otherwise the entry is Other.
const minLift = 2

// Classify returns the event's most probable label, and its probability.
func (m *Model) Classify(e Event) (label string, probability float64) {
	l := m.labelings[e.Lang]
	if l == nil {
		return renamed(Other, m.overrides), 1
	}
	ev := gather(l, e)
	defer ev.release()
	p := m.weights.probabilities(ev)
	class := slices.Index(p, slices.Max(p))
	if p[class] < minLift*m.weights.chanceOf(class) {
		return l.classLabels[otherIndex], 1 - p[class]
	}
	label, share := l.labelOf(class, ev.mixture)
	return label, p[class] * share
}

// labelOf returns what the user calls a class. If its types have several labels, the event's
// mixture of types chooses one, and share is that label's part of the class.
func (l *labeling) labelOf(class int, mixture []float64) (label string, share float64) {
	best, sum, byLabel := l.classLabels[class], 0.0, map[string]float64{}
	for t, label := range l.typeLabels {
		if l.classOf[t] == class {
			n := mixture[t] + l.Types[t].Share/100 // the share decides only without evidence
			sum += n
			if byLabel[label] += n; byLabel[label] > byLabel[best] {
				best = label
			}
		}
	}
	if len(byLabel) > 1 && sum > 0 {
		return best, byLabel[best] / sum
	}
	return best, 1
}

// softmax turns scores into probabilities.
func softmax(scores []float64) {
	top, sum := slices.Max(scores), 0.0
	for i, s := range scores {
		scores[i] = math.Exp(s - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
