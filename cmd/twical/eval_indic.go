package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

func evalIndicCommand() *cobra.Command {
	var languages []string
	var testsOnly bool
	cmd := evaluationOfModels(&cobra.Command{
		Use:   "indic",
		Short: "Hindi, Tamil and Malayalam: the test sets, the FIRE paper's Tables 2 and 3, and disaster triggers",
		Long: `Scores the Hindi, Tamil and Malayalam models on the model-labelled test messages. Then it trains
new ones, which takes a few minutes, for the FIRE 2017 paper's Table 2 (detection by method) and
Table 3 (event phrases), both 5-fold, and for the human-labelled Hindi disaster articles.`,
		Example: "  twical eval indic --corpora ../shared/data\n  twical eval indic --lang ta --tests-only --models my-models",
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, run *eval.Run, _ []string) error {
		for _, lang := range languages {
			if !slices.Contains(eval.IndicLanguages, lang) {
				return usagef("--lang: %q is not one of %s", lang, strings.Join(eval.IndicLanguages, ", "))
			}
		}
		return run.Indic(ctx, languages, testsOnly)
	})
	cmd.Flags().StringSliceVar(&languages, "lang", eval.IndicLanguages, "only these `LANGUAGES`")
	cmd.Flags().BoolVar(&testsOnly, "tests-only", false, "score the models on the test sets, and train nothing")
	return cmd
}
