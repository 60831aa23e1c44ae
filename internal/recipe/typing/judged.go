package typing

import (
	"context"
	"slices"

	"twical/internal/eventtype"
	"twical/internal/nlp"
	"twical/internal/rank"
	"twical/internal/recipe/ranking"
)

// Judged is an entry of a corpus's calendar, with the labels that its verdict accepts.
type Judged struct {
	eventtype.Example
	Corpus string
}

// ReadJudged returns the real events among the entries that the built-in verdicts cover.
func ReadJudged(ctx context.Context, data string, tagger *nlp.Tagger) ([]Judged, error) {
	matched, err := ranking.Match(ranking.OpenCorpora(ctx, data, tagger.TagDated))
	if err != nil {
		return nil, err
	}
	var judged []Judged
	describer := rank.Shipped().Describer(nil)
	for _, m := range matched {
		if len(m.Types) > 0 {
			judged = append(judged, Judged{eventtype.Example{Event: describer.Describe(m.Story).TypeEvidence(), Labels: m.Types}, m.Family()})
		}
	}
	return judged, nil
}

// Examples returns the examples of all corpora but the named ones.
func Examples(judged []Judged, without ...string) (examples []eventtype.Example) {
	for _, j := range judged {
		if !slices.Contains(without, j.Corpus) {
			examples = append(examples, j.Example)
		}
	}
	return examples
}
