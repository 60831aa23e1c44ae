package main

import "github.com/spf13/cobra"

func evalCalendarCommand() *cobra.Command {
	var f taggerFlags
	var heldOut bool
	cmd := &cobra.Command{
		Use:   "calendar",
		Short: "Score five corpora's calendars against keys of known events",
		Long: `Makes the calendars of five corpora, and scores each against a built-in, model-labelled key of
real events. With --held-out, each calendar is ranked by models fitted without its corpus.`,
		Example: `  twical eval calendar --corpora ../shared/data --held-out`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			run, err := newEvalOnCorpora(cmd, &f)
			if err != nil {
				return err
			}
			return run.Calendar(cmd.Context(), heldOut)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&heldOut, "held-out", false, "refit the ranking without each corpus before scoring it")
	return cmd
}

func evalSamplesCommand() *cobra.Command {
	var f taggerFlags
	cmd := &cobra.Command{
		Use:   "samples DIR",
		Short: "Draw samples of entries for a judge who sees no score",
		Long: `Writes samples of calendar entries to DIR/judge, shuffled, with their posts and without their
scores. Each is ranked by models fitted without its corpus. 'twical eval verdicts' scores them.`,
		Example: `  twical eval samples --corpora ../shared/data samples`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := newEvalOnCorpora(cmd, &f)
			if err != nil {
				return err
			}
			return run.Samples(cmd.Context(), args[0])
		},
	}
	f.register(cmd)
	return cmd
}

func evalVerdictsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verdicts DIR",
		Short: "Score a judge's verdicts on the samples, and the calibration of confidence",
		Long: `Reads the verdicts in DIR/judge/*.tsv on what 'twical eval samples DIR' wrote. A line has the
sample's name, the entry's number, and 1 or 0 for each of entity, date, phrase, type and usable.
It may end with the number of another entry of the same event; the lower of the two is a repeat.`,
		Example: `  twical eval verdicts samples`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			run, err := newEval(cmd, &taggerFlags{})
			if err != nil {
				return err
			}
			return run.Verdicts(args[0])
		},
	}
}
