package train

import (
	"context"
	"fmt"

	"twical/internal/eventtype"
	"twical/internal/rank"
	"twical/internal/recipe/ranking"
	"twical/internal/train/card"
)

// trainRanking fits the ranking's models on the entries that the job's taggers and types give.
func trainRanking(ctx context.Context, j *Job) error {
	j.Step("ranking: tagging and merging the judged corpora")
	tagger, err := j.tagger()
	if err != nil {
		return err
	}
	types, err := eventtype.Load(j.Out)
	if err != nil {
		return err
	}
	training, err := ranking.ReadTraining(ctx, j.Data, tagger.TagDated)
	if err != nil {
		return err
	}
	j.Step("ranking: fitting")
	file, err := training.Fit(types, "").Marshal()
	if err != nil {
		return err
	}
	about := card.Card{Title: "Ranking", Seed: j.Seed, Scores: heldOutScores(training.HeldOut(types)), About: fmt.Sprintf(
		"Three logistic regressions: which name leads an entry, which phrase tells it, and whether its entity and date\n"+
			"are right. They are fitted on %d entries with model-labelled verdicts. No name is a feature.\n"+
			"Each score below comes from models fitted without the entry's corpus. See `docs/ranking.md`.", len(training.Judged))}
	for _, entry := range training.Judged {
		about.Add(modelLabelled("Verdicts on "+entry.Family(), 1))
	}
	return about.Write(j.Out, rank.FileName, file)
}

func heldOutScores(outcomes []ranking.Outcome) []card.Score {
	isRight := func(o ranking.Outcome) bool { return o.Right }
	isBelieved := func(o ranking.Outcome) bool { return o.Confidence >= 0.5 }
	events, right := ranking.Only(outcomes, func(o ranking.Outcome) bool { return o.Date }), ranking.Only(outcomes, isRight)
	scores := []card.Score{
		{Measure: "Real events with a right name", Value: ranking.ShareOf(events, isRight)},
		{Measure: "Right entries with a right phrase", Value: ranking.ShareOf(right, func(o ranking.Outcome) bool { return o.Phrase })},
		{Measure: "Right, of all entries", Value: ranking.ShareOf(outcomes, isRight)},
		{Measure: "Right, of those with a confidence of 0.5 or more", Value: ranking.ShareOf(ranking.Only(outcomes, isBelieved), isRight)},
		{Measure: "With a confidence of 0.5 or more, of the right ones", Value: ranking.ShareOf(right, isBelieved)},
	}
	for _, fifth := range ranking.Calibration(outcomes) {
		measure := fmt.Sprintf("Right, of the %d entries of a fifth whose mean confidence is %.2f", fifth.Entries, fifth.MeanConfidence)
		scores = append(scores, card.Score{Measure: measure, Value: fifth.Right})
	}
	return scores
}
