package train

import (
	"context"

	"twical/internal/namekind"
	"twical/internal/recipe/names"
	"twical/internal/train/card"
)

func trainNameKinds(ctx context.Context, j *Job) error {
	j.Step("kinds of names: fitting")
	labelled, err := names.Read(ctx, j.Data)
	if err != nil {
		return err
	}
	heldOut := names.Fit(labelled, names.IsWidespread)
	var known, unknown accuracyOfKinds
	for _, l := range labelled {
		p := heldOut.Of(l.Name)
		tally := &unknown
		if l.Widespread {
			tally = &known
		}
		if tally.names++; p.Likeliest() == l.Kind {
			tally.right++
		}
	}
	about := card.Card{
		Title: "Kinds of names", Seed: j.Seed,
		About: "A multinomial logistic regression that tells from a name's spelling which of 17 kinds it is of. The scores are\n" +
			"those of a model fitted only on the names that several corpora have. See `docs/ranking.md`.",
		Sets: []card.Set{modelLabelled("The streams' most frequent names", len(labelled))},
		Scores: []card.Score{
			{Measure: "Right kind, of the names that it was fitted on", Value: known.right / known.names},
			{Measure: "Right kind, of the other names", Value: unknown.right / unknown.names},
		},
	}
	return about.Write(j.Out, namekind.FileName, []byte(names.Fit(labelled, func(names.Labelled) bool { return true })))
}

type accuracyOfKinds struct{ names, right float64 }
