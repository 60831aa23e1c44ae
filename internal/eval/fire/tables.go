package fire

import (
	"context"

	"twical/internal/accuracy"
	"twical/internal/nlp"
	"twical/internal/nlp/tagger"
	"twical/internal/recipe/indic"
)

// DetectionRow is a row of Table 2.
type DetectionRow struct {
	Method string
	accuracy.Detection
}

// Table2 cross-validates each method of detecting event messages, alone, with and without parts of speech.
func (b *Bench) Table2(ctx context.Context) ([]DetectionRow, error) {
	var rows []DetectionRow
	for _, featurer := range []indic.Featurer{{}, {POS: b.pos}} {
		examples, unlabelled := featurer.Examples(b.messages(), b.settings.Weights[indic.Messages]), featurer.Features(b.in.Unlabelled)
		for _, method := range []indic.Method{indic.NaiveBayes, indic.MaxEnt, indic.NaiveBayesEM, indic.BayesMaxEnt} {
			row := DetectionRow{Method: withPOS(string(method), featurer.POS != nil)}
			for training, test := range split(examples) {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				model := indic.TrainClassifier(training, unlabelled, indic.ClassifierSettings{Method: method, L2: b.settings.Classifier.L2})
				for _, e := range test {
					row.Add(e.Class == 1, model.LogOdds(e.Features, 0) > 0)
				}
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// Table3 cross-validates event phrases, with and without parts of speech and the classifier.
func (b *Bench) Table3(ctx context.Context) ([]accuracy.Row, error) {
	var rows []accuracy.Row
	for _, pos := range []*tagger.Model{b.noPOS, b.pos} {
		var alone, classified accuracy.Scores
		for training, test := range split(b.messages()) {
			models, err := indic.FitMessages(ctx, pos, b.lexicon, &indic.Input{
				Sets: []indic.Set{{Role: indic.Messages, Examples: training}}, Unlabelled: b.in.Unlabelled,
			}, b.settings)
			if err != nil {
				return nil, err
			}
			alone.Add(b.newTagger(&nlp.Language{Taggers: models.Taggers}), test)
			classified.Add(b.newTagger(models), test)
		}
		name := withPOS("CRF", pos == b.pos)
		rows = append(rows, accuracy.Row{Measure: name, Counts: alone.Events}, accuracy.Row{Measure: name + " + classifier", Counts: classified.Events})
	}
	return rows, nil
}

func (b *Bench) newTagger(models *nlp.Language) *nlp.Tagger {
	return nlp.Only(b.in.Lang, models).NewTagger(nlp.Options{})
}
