package main

import (
	"context"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

// addTaggerScores makes cmd score the taggers.
func addTaggerScores(cmd *cobra.Command) {
	var flags taggerFlags
	flags.register(cmd)
	cmd.Use += " [LABELLED-FILE...]"
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		run, err := newEval(cmd, &flags)
		if err != nil {
			return err
		}
		if len(files) > 0 {
			return run.Files(files)
		}
		if run.Data, err = corpora(cmd); err != nil {
			return err
		}
		return run.English()
	}
}

func table2Command() *cobra.Command {
	return experimentCommand("table2", "TwiCal's Table 2: entity segmentation, 4-fold on Ritter's tweets", (*eval.Run).Table2)
}

func table3Command() *cobra.Command {
	return experimentCommand("table3", "TwiCal's Table 3: event phrases, 4-fold, without POS, and trained on TimeBank", (*eval.Run).Table3)
}

func experimentCommand(name, short string, experiment func(*eval.Run, context.Context) error) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Example: "  twical eval " + name + " --corpora ../shared/data", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			run, err := newEvalOnCorpora(cmd, new(taggerFlags))
			if err != nil {
				return err
			}
			return experiment(run, cmd.Context())
		},
	}
}
