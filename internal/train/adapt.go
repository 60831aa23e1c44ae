package train

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/tagger"
	"twical/internal/recipe/indic"
	"twical/internal/train/card"
	"twical/shared/ml/crf"
)

// Adapt trains the built-in taggers further on the job's own posts, for each language among them.
func Adapt(ctx context.Context, j *Job) error {
	for _, lang := range slices.Sorted(maps.Keys(j.Own)) {
		j.Step(fmt.Sprintf("%s: adapting to %d posts", lang, len(j.Own[lang])))
		if slices.ContainsFunc(j.Own[lang], func(e corpus.Example) bool { return len(e.Places) > 0 }) {
			j.Step(lang + ": places are learnt only with --corpora, so their labels are passed over")
		}
		if !slices.ContainsFunc(j.Own[lang], labelsSpans) {
			return fmt.Errorf("no post in %q has its entities or event phrases labelled", lang)
		}
		var examples []tagger.Example
		for _, e := range j.Own[lang] {
			examples = append(examples, e.Tokenized(1))
		}
		shipped := nlp.Shipped().Language(lang).Taggers
		model, err := shipped.Adapt(ctx, examples, crf.Training{Epochs: 10, Rate: 0.1, Seed: j.Seed, OnlyErrors: true})
		if err != nil {
			return err
		}
		file, err := model.MarshalBinary()
		if err != nil {
			return err
		}
		c := card.Card{
			Title: "Adapted taggers: " + lang, Seed: j.Seed,
			About: "The built-in taggers, version " + shipped.Version() + ", trained further. The data of their card applies too.",
			Sets:  []card.Set{{Name: "Your own labelled posts", Size: len(examples), Credit: "yours", Licence: "yours"}},
		}
		if err := c.Write(j.Out, nlp.TaggerFile(lang), file); err != nil {
			return err
		}
		if l := nlp.Shipped().Language(lang); l.Classifier != nil {
			c.Title = "Adapted classifier: " + lang
			c.About = "The built-in classifier, version " + l.Classifier.Version() + ", trained further. The data of its card applies too."
			if err := c.Write(j.Out, nlp.ClassifierFile(lang), indic.AdaptClassifier(l, j.Own[lang], j.Seed)); err != nil {
				return err
			}
		}
	}
	return nil
}
