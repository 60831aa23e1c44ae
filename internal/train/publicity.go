package train

import (
	"context"
	"slices"

	"twical/internal/publicity"
	"twical/internal/recipe/public"
	"twical/internal/train/card"
)

func trainPublicity(ctx context.Context, j *Job) error {
	j.Step("publicity: fitting")
	tagger, err := j.tagger()
	if err != nil {
		return err
	}
	labelled, err := public.Read(ctx, j.Data, tagger.TagDated)
	if err != nil {
		return err
	}
	about := card.Card{
		Title: "Publicity", Seed: j.Seed,
		About: "A logistic regression that tells whether a post ties a date to a happening of public interest. Names are masked.\n" +
			"Each score comes from a model fitted without that corpus. See `docs/ranking.md`.",
		Sets: []card.Set{modelLabelled("Dated posts of the streams", len(labelled))},
	}
	for _, family := range []string{"bluesky-firehose-2025", "semeval-2011-2016", "sentiment140-2009"} {
		model, right := public.Fit(labelled, family), 0.0
		own := slices.DeleteFunc(slices.Clone(labelled), func(l public.Labelled) bool { return l.Family != family })
		for _, l := range own {
			if (model.LogOdds(l.Features, 0) > 0) == (l.Class == 1) {
				right++
			}
		}
		about.Scores = append(about.Scores, card.Score{Measure: "Accuracy on " + family, Value: right / float64(len(own))})
	}
	return about.Write(j.Out, publicity.FileName, public.Fit(labelled, ""))
}
