package main

import (
	"context"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

func table5Command() *cobra.Command {
	var unjudged bool
	cmd := evaluationOfModels(&cobra.Command{
		Use:   "table5",
		Short: "TwiCal's Table 5: precision of the highest entries, against n-grams and plain G²",
		Long: `Ranks the SemEval tweets of 2015 in three ways, and scores the highest entries by the
model-labelled verdicts that are built in. The ranking is first refitted without SemEval.
Other models give entries that have no verdict yet; the table leaves those out, and
says how many were judged.`,
		Example: `  twical eval table5 --corpora ../shared/data
  twical eval table5 --models my-models --unjudged`,
		Args: cobra.NoArgs,
	}, func(ctx context.Context, run *eval.Run, _ []string) error { return run.Table5(ctx, unjudged) })
	cmd.Flags().BoolVar(&unjudged, "unjudged", false, "print the entries that lack a verdict, as JSON Lines with their keys as ids")
	return cmd
}

func evalCalendarCommand() *cobra.Command {
	var heldOut bool
	cmd := evaluationOfModels(&cobra.Command{
		Use:   "calendar",
		Short: "Score five corpora's calendars against keys of known events",
		Long: `Makes the calendars of five corpora, and scores each against a built-in, model-labelled key of
real events. With --held-out, each calendar is ranked by models fitted without its corpus.`,
		Example: `  twical eval calendar --corpora ../shared/data --held-out`,
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, run *eval.Run, _ []string) error { return run.Calendar(ctx, heldOut) })
	cmd.Flags().BoolVar(&heldOut, "held-out", false, "refit the ranking without each corpus before scoring it")
	return cmd
}

func evalSamplesCommand() *cobra.Command {
	return evaluationOfModels(&cobra.Command{
		Use:   "samples DIR",
		Short: "Draw samples of entries for a judge who sees no score",
		Long: `Writes samples of calendar entries to DIR/judge, shuffled, with their posts and without their
scores. Each is ranked by models fitted without its corpus. 'twical eval verdicts' scores them.`,
		Example: `  twical eval samples --corpora ../shared/data samples`,
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, run *eval.Run, args []string) error { return run.Samples(ctx, args[0]) })
}

func evalVerdictsCommand() *cobra.Command {
	return evaluation(&cobra.Command{
		Use:   "verdicts DIR",
		Short: "Score a judge's verdicts on the samples, and the calibration of confidence",
		Long: `Reads the verdicts in DIR/judge/*.tsv on what 'twical eval samples DIR' wrote. A line has the
sample's name, the entry's number, and 1 or 0 for each of entity, date, phrase, type and usable.
It may end with the number of another entry of the same event; the lower of the two is a repeat.`,
		Example: `  twical eval verdicts samples`,
		Args:    cobra.ExactArgs(1),
	}, func(_ context.Context, run *eval.Run, args []string) error { return run.Verdicts(args[0]) })
}
