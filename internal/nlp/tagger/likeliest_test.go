package tagger

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"twical/internal/nlp/doc"
	"twical/shared/ml/crf"
)

func TestTheLikeliestEventIsTheBestOfAllSpans(t *testing.T) {
	_, shared := inventedModel(t)
	m := *shared
	random := rand.New(rand.NewPCG(5, 5))
	tagger := m.NewTagger()
	for range 200 {
		// Wild transitions make long spans and the sentence's ends matter.
		m.Events.Transitions = slices.Clone(m.Events.Transitions)
		for i := range m.Events.Transitions {
			m.Events.Transitions[i] = int16(random.IntN(8*crf.Unit) - 4*crf.Unit)
		}
		text, l := inventPost(random)
		tagger.Tag(&doc.Doc{Tokens: l.Tokens})
		pathScore := func(spans ...doc.Span) (score float64) {
			previous := eventLabels
			for i, y := range spanLabels(spans, len(l.Tokens), eventLabels) {
				if y != outside && !tagger.decoder.maySpan(i) {
					return math.Inf(-1)
				}
				score += float64(int(m.Events.Transitions[previous*(eventLabels+1)+int(y)]) + tagger.spans.scores.Of(i, m.Events.FirstLane+int(y)))
				previous = int(y)
			}
			return score + float64(m.Events.Transitions[previous*(eventLabels+1)+eventLabels])
		}
		best := math.Inf(-1)
		for first := range int32(len(l.Tokens)) {
			for end := first + 1; int(end) <= len(l.Tokens); end++ {
				best = max(best, pathScore(doc.Span{First: first, End: end}))
			}
		}
		want := max(min((best-pathScore())/crf.Unit, maxMargin), -maxMargin)
		if span, margin := tagger.LikeliestEvent(); pathScore(span) != best || margin != want {
			t.Fatalf("%q: %v scores %v with margin %v, want %v and %v", text, span, pathScore(span), margin, best, want)
		}
	}
}
