package main

import "github.com/spf13/cobra"

func table5Command() *cobra.Command {
	var f taggerFlags
	var unjudged bool
	cmd := &cobra.Command{
		Use:   "table5",
		Short: "TwiCal's Table 5: precision of the highest entries, against n-grams and plain G²",
		Long: `Ranks the SemEval tweets of 2015 in three ways, and scores the highest entries by the
model-labelled verdicts that are built in. The ranking is first refitted without SemEval.
Other models give entries that have no verdict yet; the table leaves those out, and
says how many were judged.`,
		Example: `  twical eval table5 --corpora ../shared/data
  twical eval table5 --models my-models --unjudged`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			run, err := newEvalOnCorpora(cmd, &f)
			if err != nil {
				return err
			}
			return run.Table5(cmd.Context(), unjudged)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&unjudged, "unjudged", false, "print the entries that lack a verdict, as JSON Lines with their keys as ids")
	return cmd
}
