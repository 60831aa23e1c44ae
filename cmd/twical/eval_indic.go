package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twical/internal/eval"
	"twical/internal/eval/fire"
	"twical/internal/nlp"
	"twical/internal/train/indic"
)

// indicReport is the tables of `twical eval indic`, which grow a language at a time.
type indicReport struct {
	tests, table2     string
	table3, disasters []eval.Row
}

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
			if i := slices.IndexFunc(languages, func(l string) bool { return !slices.Contains(indic.Languages, l) }); i >= 0 {
				return usagef("--lang: %q is not one of %s", languages[i], strings.Join(indic.Languages, ", "))
			}
			data, err := corpora(cmd)
			if err != nil {
				return err
			}
			models, err := nlp.Load(flags.models)
			if err != nil {
				return err
			}
			var report indicReport
			for _, lang := range languages {
				if err = report.addTests(data, lang, models); err == nil && !testsOnly {
					fmt.Fprintf(cmd.ErrOrStderr(), "%s: cross-validating\n", lang)
					err = report.addExperiments(cmd.Context(), data, lang)
				}
				if err != nil {
					return err
				}
			}
			return report.print(cmd.OutOrStdout())
		},
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&languages, "lang", indic.Languages, "only these `LANGUAGES`")
	cmd.Flags().BoolVar(&testsOnly, "tests-only", false, "score the models on the test sets, and train nothing")
	return cmd
}

func (r *indicReport) addTests(data, lang string, models *nlp.Models) error {
	s, err := eval.Indic(data, lang, models)
	headlines := "none"
	if s.Headlines.Messages > 0 {
		headlines = fmt.Sprintf("%.3f", s.Headlines.Accuracy())
	}
	r.tests += fmt.Sprintf("| %s | %.3f | %s | %.3f | %.3f | %.3f |\n",
		eval.IndicNames[lang], s.Detection.Accuracy(), headlines, s.Events.F1(), s.Entities.F1(), s.POS.F1())
	return err
}

func (r *indicReport) addExperiments(ctx context.Context, data, lang string) error {
	bench, err := fire.NewBench(ctx, data, lang)
	if err != nil {
		return err
	}
	methods, err := bench.Table2(ctx)
	if err != nil {
		return err
	}
	for _, m := range methods {
		r.table2 += fmt.Sprintf("| %s: %s | %.3f | %.3f |\n", eval.IndicNames[lang], m.Method, m.Accuracy(), m.F1())
	}
	rows, err := bench.Table3(ctx)
	for _, row := range rows {
		r.table3 = append(r.table3, eval.Row{Measure: eval.IndicNames[lang] + ": " + row.Measure, Counts: row.Counts})
	}
	if err != nil || lang != "hi" {
		return err
	}
	triggers, err := bench.Disasters(ctx)
	r.disasters = []eval.Row{{Measure: "Triggers, hi-disaster-events", Counts: triggers}}
	return err
}

func (r *indicReport) print(w io.Writer) error {
	text := "Test sets (model-labelled messages; parts of speech on treebanks)\n\n" +
		"| Language | Detection accuracy | Within headlines | Event phrases F1 | Entities F1 | POS accuracy |\n|---|--:|--:|--:|--:|--:|\n" + r.tests
	if r.table2 != "" {
		text += "\nTable 2: detecting event messages, 5-fold\n\n| Method | Accuracy | F1 |\n|---|--:|--:|\n" + r.table2
	}
	_, err := io.WriteString(w, text)
	for _, table := range []struct {
		title string
		rows  []eval.Row
	}{{"Table 3: event phrases, 5-fold", r.table3}, {"Human-labelled news", r.disasters}} {
		if err == nil && table.rows != nil {
			fmt.Fprintf(w, "\n%s\n\n", table.title)
			err = printRows(w, table.rows)
		}
	}
	return err
}
