package labelled

import (
	"cmp"
	"fmt"
	"slices"

	"twical/internal/corpus"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// fault is why a span cannot be learnt as it stands.
type fault uint8

const (
	none fault = iota
	notWords
	overlapping
	cutWord
)

var faultNotes = [...]string{
	notWords:    "the tagger can never mark %s, such as %.60q: it marks only words, numbers and punctuation, and no cashtag, hashtag, @mention, link or emoji",
	overlapping: "the tagger can never mark %s, such as %.60q: a word is in one span at most, and a name comes before an event phrase",
	cutWord:     "the tagger marks whole words, so it can only learn a wider form of %s, such as %.60q",
}

// Markable returns the posts with only the spans that the tagger can mark, and notes on the others.
func Markable(posts []corpus.Example) (kept []corpus.Example, notes []string) {
	var tokenizer token.Tokenizer
	var counts [len(faultNotes)]int
	var examples [len(faultNotes)]string
	for _, e := range posts {
		tokens := tokenizer.Split(e.Text)
		taken := make([]bool, len(tokens))
		for _, ranges := range []*[]corpus.Range{&e.Entities, &e.Events} {
			// Of nested spans, the outer one comes first and is kept.
			*ranges = slices.Clone(*ranges)
			slices.SortFunc(*ranges, func(a, b corpus.Range) int { return cmp.Or(a[0]-b[0], b[1]-a[1]) })
			*ranges = slices.DeleteFunc(slices.Compact(*ranges), func(r corpus.Range) bool {
				f := take(r, tokens, taken)
				if counts[f]++; counts[f] == 1 {
					examples[f] = e.Text[r[0]:r[1]]
				}
				return f == notWords || f == overlapping
			})
		}
		kept = append(kept, e)
	}
	for f := notWords; f <= cutWord; f++ {
		if counts[f] > 0 {
			notes = append(notes, fmt.Sprintf(faultNotes[f], several(counts[f], "span"), examples[f]))
		}
	}
	return kept, notes
}

// take marks a span's tokens as taken, if the tagger can mark them.
func take(r corpus.Range, tokens []token.Token, taken []bool) fault {
	var s doc.Span
	if spans := corpus.Spans([]corpus.Range{r}, tokens); len(spans) > 0 {
		s = spans[0]
	}
	own := tokens[s.First:s.End]
	switch {
	case len(own) == 0 || slices.ContainsFunc(own, func(t token.Token) bool { return t.Kind > token.Punct }):
		return notWords
	case slices.Contains(taken[s.First:s.End], true):
		return overlapping
	}
	for i := s.First; i < s.End; i++ {
		taken[i] = true
	}
	if int(own[0].Start) < r[0] || int(own[len(own)-1].End) > r[1] {
		return cutWord
	}
	return none
}
