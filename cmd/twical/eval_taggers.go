package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"twical/internal/eval"
	"twical/internal/eval/tagging"
	"twical/internal/nlp"
	"twical/internal/train"
)

// addTaggerScores makes cmd score the taggers.
func addTaggerScores(cmd *cobra.Command) {
	var flags taggerFlags
	flags.register(cmd)
	cmd.Use += " [LABELLED-FILE...]"
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		chosen, err := flags.options()
		if err != nil {
			return err
		}
		options := nlp.Options{Zone: chosen.Zone, DayFirst: chosen.DayFirst}
		models, err := nlp.Load(flags.models)
		if err != nil {
			return err
		}
		var rows []eval.Row
		for _, file := range files {
			byLanguage, err := train.ReadOwn([]string{file})
			if err != nil {
				return err
			}
			var scores eval.Scores
			for _, examples := range byLanguage {
				scores.Add(models.NewTagger(options), examples)
			}
			rows = append(rows, scores.Rows(file)...)
		}
		if len(files) == 0 {
			data, err := corpora(cmd)
			if err != nil {
				return err
			}
			if rows, err = eval.English(data, models); err != nil {
				return err
			}
		}
		return printRows(cmd.OutOrStdout(), rows)
	}
}

func table2Command() *cobra.Command {
	return experimentCommand("table2", "TwiCal's Table 2: entity segmentation, 4-fold on Ritter's tweets", tagging.Table2)
}

func table3Command() *cobra.Command {
	return experimentCommand("table3", "TwiCal's Table 3: event phrases, 4-fold, without POS, and trained on TimeBank", tagging.Table3)
}

func experimentCommand(name, short string, run tagging.Experiment) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Example: "  twical eval " + name + " --corpora ../shared/data", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, err := corpora(cmd)
			if err != nil {
				return err
			}
			rows, err := run(cmd.Context(), data)
			if err != nil {
				return err
			}
			return printRows(cmd.OutOrStdout(), rows)
		},
	}
}

func printRows(w io.Writer, rows []eval.Row) error {
	table := "| Measure | Precision | Recall | F1 |\n|---|--:|--:|--:|\n"
	for _, r := range rows {
		table += fmt.Sprintf("| %s | %.3f | %.3f | %.3f |\n", r.Measure, r.Precision(), r.Recall(), r.F1())
	}
	_, err := io.WriteString(w, table)
	return err
}
