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
These may be what 'twical tag' prints, CoNLL, or the JSON of Label Studio or doccano.
The subcommands repeat the papers' experiments, and 'fetch' downloads their public sets.`,
		Example: `  twical eval --corpora ../shared/data
  twical eval --models my-models my-labelled-posts.jsonl
  twical eval fetch && twical eval table3`,
	}
	cmd.PersistentFlags().String("corpora", "", corporaUsage)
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
		evalFetchCommand(),
		evalJoinCommand(),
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

const corporaUsage = "the `DIR` of labelled sets and streams (default: ../shared/data if it is there, else the cache that 'twical eval fetch' fills)"

// corpora returns the folder of corpora, which need not exist yet.
func corpora(cmd *cobra.Command) (string, error) {
	if dir := cmd.Flag("corpora").Value.String(); dir != "" {
		return dir, nil
	}
	beside := filepath.Join("..", "shared", "data")
	if _, err := os.Stat(beside); err == nil {
		return beside, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("name a folder with --corpora: %w", err)
	}
	return filepath.Join(cache, "twical", "corpora"), nil
}
