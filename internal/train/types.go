package train

import (
	"context"
	"fmt"

	"twical/internal/eventtype"
	"twical/internal/recipe/typing"
	"twical/internal/train/card"
)

// trainTypes learns types from what the job's taggers find in unlabelled posts, and then fits the weights.
func trainTypes(ctx context.Context, j *Job) error {
	j.Step("types: tagging posts")
	tagger, err := j.tagger()
	if err != nil {
		return err
	}
	observed, err := typing.Observe(ctx, j.Data, j.HeldOut, tagger)
	if err != nil {
		return err
	}
	j.Step("types: sampling")
	model, err := observed.Learn(ctx, j.Seed)
	if err != nil {
		return err
	}

	about := card.Card{Title: "Event types", Seed: j.Seed, About: fmt.Sprintf(
		"Version `%s`: LinkLDA with %d types a language and %d sweeps, on unlabelled posts with an entity and\n"+
			"an event phrase. It holds counts by hashed phrase, entity and word, and each type's top phrases and entities.\n"+
			"Accuracy is in `docs/types.md`.", model.Version(), eventtype.DefaultTypes, typing.Sweeps)}
	for _, s := range typing.Sources {
		about.Sets = append(about.Sets, card.Set{Name: s.Name, Size: len(observed[s.Name]), Credit: s.Credit, Licence: s.Licence})
	}
	for _, lang := range model.Languages() {
		named := card.Score{Measure: "Share of " + lang + " tokens in types other than Other"}
		for _, t := range model.Learned(lang) {
			if t.Label != eventtype.Other {
				named.Value += t.Share
			}
		}
		about.Scores = append(about.Scores, named)
	}
	file, err := model.MarshalBinary()
	if err != nil {
		return err
	}
	if err := about.Write(j.Out, eventtype.FileName, file); err != nil {
		return err
	}
	return trainTypeWeights(ctx, j)
}

// trainTypeWeights fits the classifier's weights on the verdicts. It uses the job's taggers and
// learned types, or the built-in ones where the job's folder has none.
func trainTypeWeights(ctx context.Context, j *Job) error {
	j.Step("types: fitting the weights on the judged corpora")
	tagger, err := j.tagger()
	if err != nil {
		return err
	}
	model, err := eventtype.Load(j.Out)
	if err != nil {
		return err
	}
	judged, err := typing.ReadJudged(ctx, j.Data, tagger)
	if err != nil {
		return err
	}
	about := card.Card{Title: "Weights of the type classifier", Seed: j.Seed, About: fmt.Sprintf(
		"A multinomial logistic regression over seed terms and the learned types of model `%s`, fitted on\n"+
			"%d entries with model-labelled types. No name is a feature. Accuracy is in `docs/types.md`.", model.Version(), len(judged))}
	for _, entry := range judged {
		about.Add(modelLabelled("Verdicts on "+entry.Corpus, 1))
	}
	file, err := model.FitWeights(typing.Examples(judged), eventtype.AllParts).Marshal()
	if err != nil {
		return err
	}
	return about.Write(j.Out, eventtype.WeightsName, file)
}
