package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

func evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval",
		Short: "Score the models, and repeat the papers' experiments",
		Long: `Scores the English taggers and dates on the test sets, or on your own labelled posts.
Each subcommand repeats one of the papers' experiments.`,
		Example: `  twical eval --corpora ../shared/data
  twical eval --models my-models my-labelled-posts.jsonl
  twical eval table3`,
	}
	cmd.PersistentFlags().String("corpora", defaultCorpora, "the `DIR` of labelled sets and streams")
	addTaggerScores(cmd)
	cmd.AddCommand(
		table2Command(),
		table3Command(),
		table4Command(),
		table5Command(),
		evalCalendarCommand(),
		evalSamplesCommand(),
		evalVerdictsCommand(),
		evalIndicCommand(),
	)
	return cmd
}

// newEval returns an evaluation of the models that the flags name.
func newEval(cmd *cobra.Command, f *taggerFlags) (*eval.Run, error) {
	if _, err := f.open(); err != nil { // so that a wrong --models fails as it does in every command
		return nil, err
	}
	o, err := f.options()
	return &eval.Run{Models: o.Models, Zone: o.Zone, DayFirst: o.DayFirst, Out: cmd.OutOrStdout(), Progress: cmd.ErrOrStderr()}, err
}

// newEvalOnCorpora is newEval for a command that needs --corpora.
func newEvalOnCorpora(cmd *cobra.Command, f *taggerFlags) (*eval.Run, error) {
	run, err := newEval(cmd, f)
	if err == nil {
		run.Data, err = corpora(cmd)
	}
	return run, err
}

var defaultCorpora = filepath.Join("..", "shared", "data")

// corpora returns the folder that --corpora names.
func corpora(cmd *cobra.Command) (string, error) {
	dir := cmd.Flag("corpora").Value.String()
	if _, err := os.Stat(filepath.Join(dir, "reserved-ids.txt")); err != nil {
		return "", fmt.Errorf("--corpora: %s is not the folder of corpora (see docs/models.md): %w", dir, err)
	}
	return dir, nil
}
