package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twical/internal/eval"
)

func evalIndicCommand() *cobra.Command {
	var flags taggerFlags
	var languages []string
	var testsOnly bool
	cmd := &cobra.Command{
		Use:   "indic",
		Short: "Hindi, Tamil and Malayalam: the test sets, the FIRE paper's Tables 2 and 3, and disaster triggers",
		Long: `Scores the Hindi, Tamil and Malayalam models on the model-labelled test messages. Then it trains
new ones, which takes a few minutes, for the FIRE 2017 paper's Table 2 (detection by method) and
Table 3 (event phrases), both 5-fold, and for the human-labelled Hindi disaster articles.`,
		Example: "  twical eval indic --corpora ../shared/data\n  twical eval indic --lang ta --tests-only --models my-models",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if i := slices.IndexFunc(languages, func(l string) bool { return !slices.Contains(eval.IndicLanguages, l) }); i >= 0 {
				return usagef("--lang: %q is not one of %s", languages[i], strings.Join(eval.IndicLanguages, ", "))
			}
			run, err := newEvalOnCorpora(cmd, &flags)
			if err != nil {
				return err
			}
			return run.Indic(cmd.Context(), languages, testsOnly)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&languages, "lang", eval.IndicLanguages, "only these `LANGUAGES`")
	cmd.Flags().BoolVar(&testsOnly, "tests-only", false, "score the models on the test sets, and train nothing")
	return cmd
}
