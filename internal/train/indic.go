package train

import (
	"context"
	"slices"

	"twical/internal/accuracy"
	"twical/internal/lang"
	"twical/internal/nlp"
	"twical/internal/recipe/indic"
	"twical/internal/train/card"
)

// trainIndic trains each language's taggers and classifier, and writes them with their cards.
func trainIndic(ctx context.Context, j *Job) error {
	for _, tag := range indic.Languages {
		j.Step(tag + ": taggers and classifier")
		in, err := indic.ReadInput(j.Data, tag, j.HeldOut)
		if err != nil {
			return err
		}
		if own := j.HeldOut.Drop(j.Own[tag]); len(own) > 0 {
			in.Sets = append(in.Sets, indic.Set{Name: "Your own labelled posts", Credit: "yours", Licence: "yours", Role: indic.Own, Examples: own})
		}
		settings := indic.NewSettings(j.Seed)
		models, err := indic.Fit(ctx, in, settings)
		if err != nil {
			return err
		}
		if err := writeIndic(j, in, settings, models); err != nil {
			return err
		}
	}
	return nil
}

const standIn = " The labels of messages are a language model's, standing in for the paper's, which are not available. " +
	"No test message, and no copy of one, is among the training data."

func writeIndic(j *Job, in *indic.Input, s indic.Settings, models *nlp.Language) error {
	scores, err := accuracy.Indic(j.Data, in.Lang, nlp.Only(in.Lang, models))
	if err != nil {
		return err
	}
	name := lang.Of(in.Lang).Name
	taggers := card.Card{
		Title: name + " taggers", Seed: j.Seed, Sets: indicCredits(in, indic.Names),
		About: "Three linear-chain CRFs: universal parts of speech, untyped entities, and event phrases." + standIn +
			" Scores are F1 on exact spans, after the classifier, unless marked.",
		Scores: []card.Score{
			{Measure: "Parts of speech (accuracy), " + scores.Treebank, Value: scores.POS.F1()},
			{Measure: "Entities, " + in.Lang + ".test", Value: scores.Entities.F1()},
			{Measure: "Event phrases, " + in.Lang + ".test", Value: scores.Events.F1()},
		},
	}
	file, err := models.Taggers.MarshalBinary()
	if err != nil {
		return err
	}
	if err := taggers.Write(j.Out, nlp.TaggerFile(in.Lang), file); err != nil {
		return err
	}
	classifier := card.Card{
		Title: name + " classifier of event messages", Seed: j.Seed, Sets: indicCredits(in, indic.Own),
		About: string(s.Classifier.Method) + " over words, affixes and parts of speech. Its verdict also weighs how sure the event tagger is, " +
			"so the data of the taggers' card applies too." + standIn,
		Scores: []card.Score{
			{Measure: "Accuracy, " + in.Lang + ".test", Value: scores.Detection.Accuracy()},
			{Measure: "F1 of event messages", Value: scores.Detection.F1()},
		},
	}
	if scores.Headlines.Messages > 0 {
		classifier.Scores = append(classifier.Scores, card.Score{Measure: "Accuracy within headlines", Value: scores.Headlines.Accuracy()})
	}
	return classifier.Write(j.Out, nlp.ClassifierFile(in.Lang), models.Classifier)
}

// indicCredits names the messages, and the sets with roles up to last.
func indicCredits(in *indic.Input, last indic.Role) []card.Set {
	terms := indic.TextTerms[in.Lang]
	credits := []card.Set{{Name: "The messages' text", Size: len(in.Unlabelled), Credit: terms.Credit, Licence: terms.Licence}}
	for _, s := range slices.DeleteFunc(slices.Clone(in.Sets), func(s indic.Set) bool { return s.Role > last }) {
		credits = append(credits, card.Set{Name: s.Name, Size: len(s.Examples), Credit: s.Credit, Licence: s.Licence})
	}
	return credits
}
