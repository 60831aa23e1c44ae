package indic

import (
	"context"

	"twical/internal/ml/classify"
	"twical/internal/nlp"
	"twical/internal/nlp/tagger"
)

// Fit trains one language's models.
func Fit(ctx context.Context, in *Input, s Settings) (*nlp.Language, error) {
	lexicon := NewLexicon(in, s.Lexicon)
	pos, err := tagger.TrainPOS(ctx, lexicon, Dataset(in.Sets, s), s.Taggers)
	if err != nil {
		return nil, err
	}
	return FitMessages(ctx, pos, lexicon, in, s)
}

// FitMessages trains what builds on the parts of speech: the span taggers and the classifier.
func FitMessages(ctx context.Context, pos *tagger.Model, lexicon *tagger.Lexicon, in *Input, s Settings) (*nlp.Language, error) {
	taggers, err := tagger.TrainSpans(ctx, pos, lexicon, Dataset(in.Sets, s), s.Taggers)
	if err != nil {
		return nil, err
	}
	featurer := Featurer{pos}
	var examples []classify.Example
	for _, set := range in.Sets {
		if set.Role <= Own && s.Weights[set.Role] > 0 {
			examples = append(examples, featurer.Examples(set.Examples, s.Weights[set.Role])...)
		}
	}
	var unlabelled [][]uint32
	if s.Classifier.Method == NaiveBayesEM {
		unlabelled = featurer.Features(in.Unlabelled)
	}
	return &nlp.Language{Taggers: taggers, Classifier: TrainClassifier(examples, unlabelled, s.Classifier)}, nil
}
