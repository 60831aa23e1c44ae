package train

import (
	"context"
	"slices"
	"strings"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/tagger"
	"twical/internal/recipe/english"
	"twical/internal/train/card"
)

const aboutEnglish = "Three linear-chain CRFs for English posts: Penn Treebank parts of speech, untyped entities, and event phrases. " +
	"Some posts are shown again in lower case, or with a made-up long name. No test post, and no copy of one, is among the training data. Scores are F1 on exact spans unless marked."

// trainEnglish trains the English taggers, and writes them with their card.
func trainEnglish(ctx context.Context, j *Job) error {
	j.Step("en: reading the corpora")
	in, err := english.ReadInput(j.Data, j.HeldOut, j.Own["en"])
	if err != nil {
		return err
	}
	c := &card.Card{Title: "English taggers", About: aboutEnglish, Sets: englishCredits(in), Seed: j.Seed}

	j.Step("en: word classes")
	lexicon, err := english.NewLexicon(j.Data, in.Streams, j.Seed)
	if err != nil {
		return err
	}
	j.Step("en: parts of speech")
	examples := english.WithLongNames(english.Dataset(in.Sets, english.LoweredShare, j.Seed), english.LongNames, j.Seed)
	options := english.Options(j.Seed)
	model, err := tagger.TrainPOS(ctx, lexicon, examples, options)
	if err != nil {
		return err
	}
	j.Step("en: entities and event phrases")
	if model, err = tagger.TrainSpans(ctx, model, lexicon, examples, options); err != nil {
		return err
	}

	rows, err := accuracy.English(j.Data, nlp.Only("en", &nlp.Language{Taggers: model}))
	if err != nil {
		return err
	}
	for _, r := range rows {
		// The other rows come from rules and models that change without this one.
		if layer, _, _ := strings.Cut(r.Measure, ","); slices.Contains([]string{"Parts of speech (accuracy)", "Entities", "Event phrases"}, layer) {
			c.Scores = append(c.Scores, card.Score{Measure: r.Measure, Value: r.F1()})
		}
	}
	file, err := model.MarshalBinary()
	if err != nil {
		return err
	}
	return c.Write(j.Out, nlp.TaggerFile("en"), file)
}

func englishCredits(in *english.Input) []card.Set {
	var c card.Card
	for _, s := range in.Sets {
		c.Add(card.Set{Name: s.Name, Size: len(s.Examples), Credit: s.Credit, Licence: s.Licence})
	}
	return append(c.Sets,
		card.Set{Name: "Unlabelled stream posts: word classes and habits of case", Size: len(in.Streams), Credit: corpus.StreamCredits, Licence: corpus.StreamLicences},
		card.Set{Name: "Evita's lists of event nouns", Size: len(english.EventWordLists), Credit: "Saurí, Knippen, Verhagen and Pustejovsky (2005)", Licence: "Apache 2.0"},
	)
}
