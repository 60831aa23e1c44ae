package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

func evalCommand() *cobra.Command {
	cmd := evaluationOfModels(&cobra.Command{
		Use:   "eval [LABELLED-FILE...]",
		Short: "Score the models, and repeat the papers' experiments",
		Long: `Scores the English taggers and dates on the test sets, or on your own labelled posts.
These may be what 'twical tag' prints, CoNLL, or the JSON of Label Studio or doccano.
The subcommands repeat the papers' experiments, and 'fetch' downloads their public sets.`,
		Example: `  twical eval --corpora ../shared/data
  twical eval --models my-models my-labelled-posts.jsonl
  twical eval fetch && twical eval table3`,
		Args: cobra.ArbitraryArgs,
	}, func(_ context.Context, run *eval.Run, files []string) error {
		if len(files) > 0 {
			return run.Files(files)
		}
		return run.English()
	})
	cmd.PersistentFlags().String("corpora", "", corporaUsage)
	cmd.AddCommand(
		evaluation(tableCommand("table2", "TwiCal's Table 2: entity segmentation, 4-fold on Ritter's tweets"),
			func(ctx context.Context, run *eval.Run, _ []string) error { return run.Table2(ctx) }),
		evaluation(tableCommand("table3", "TwiCal's Table 3: event phrases, 4-fold, without POS, and trained on TimeBank"),
			func(ctx context.Context, run *eval.Run, _ []string) error { return run.Table3(ctx) }),
		evaluationOfModels(tableCommand("table4", "TwiCal's Table 4: what each part of the type classifier adds, on corpora left out of its fit"),
			func(ctx context.Context, run *eval.Run, _ []string) error { return run.Table4(ctx) }),
		table5Command(), evalIndicCommand(), evalCalendarCommand(), evalSamplesCommand(), evalVerdictsCommand(), evalFetchCommand(), evalJoinCommand(),
	)
	return cmd
}

func tableCommand(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Example: "  twical eval " + name + " --corpora ../shared/data", Args: cobra.NoArgs}
}

type evaluator func(ctx context.Context, run *eval.Run, args []string) error

// evaluation makes a command evaluate on the folder of corpora.
func evaluation(cmd *cobra.Command, evaluate evaluator) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := corpora(cmd)
		if err != nil {
			return err
		}
		return evaluate(cmd.Context(), &eval.Run{Data: data, Out: cmd.OutOrStdout(), Progress: cmd.ErrOrStderr()}, args)
	}
	return cmd
}

// evaluationOfModels is like evaluation, and adds the flags that choose the models.
func evaluationOfModels(cmd *cobra.Command, evaluate evaluator) *cobra.Command {
	var flags taggerFlags
	flags.register(cmd)
	return evaluation(cmd, func(ctx context.Context, run *eval.Run, args []string) error {
		o, err := flags.options()
		if err == nil {
			_, err = flags.open() // so that a wrong --models fails as it does in every command
		}
		if err != nil {
			return err
		}
		run.Models, run.Zone, run.DayFirst = o.Models, o.Zone, o.DayFirst
		return evaluate(ctx, run, args)
	})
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
