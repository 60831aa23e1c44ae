package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"twical/internal/eval/ranking"
	"twical/internal/eventtype"
	"twical/internal/nlp"
)

func table5Command() *cobra.Command {
	var f taggerFlags
	var unjudged bool
	cmd := &cobra.Command{
		Use:   "table5",
		Short: "TwiCal's Table 5: precision of the highest entries, against n-grams and plain G²",
		Long: `Ranks the SemEval tweets of 2015 in three ways, and scores the highest entries by the
model-labelled verdicts that are built in. Other models give entries that have no verdict
yet; the table leaves those out, and says how many were judged.`,
		Example: `  twical eval table5 --corpora ../shared/data
  twical eval table5 --models my-models --unjudged`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, tagger, types, err := openExperiment(cmd, &f)
			if err != nil {
				return err
			}
			posts, err := ranking.ReadPosts(cmd.Context(), data)
			if err != nil {
				return err
			}
			rows := ranking.Table5(posts, tagger.TagDated, types, ranking.Shipped())
			if unjudged {
				return printUnjudged(cmd.OutOrStdout(), rows)
			}
			return printTable5(cmd.OutOrStdout(), rows)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&unjudged, "unjudged", false, "print the entries that lack a verdict, as JSON Lines with their keys as ids")
	return cmd
}

// openExperiment returns what an experiment on calendar entries needs.
func openExperiment(cmd *cobra.Command, f *taggerFlags) (data string, tagger *nlp.Tagger, types *eventtype.Model, err error) {
	if data, err = corpora(cmd); err != nil {
		return "", nil, nil, err
	}
	options, err := f.options()
	if err != nil {
		return "", nil, nil, err
	}
	models, err := nlp.Load(f.models)
	if err != nil {
		return "", nil, nil, err
	}
	types, err = eventtype.Load(f.models)
	return data, models.NewTagger(nlp.Options{Zone: options.Zone, DayFirst: options.DayFirst}), types, err
}

func printTable5(w io.Writer, rows []ranking.Row) error {
	table := "| System | Top | Judged | Entity and date | Phrase | Type | All four |\n|---|--:|--:|--:|--:|--:|--:|\n"
	for _, r := range rows {
		table += fmt.Sprintf("| %s | %d | %d of %d |", r.System, r.Top, r.Judged, r.Judged+len(r.Unjudged))
		for column, right := range []int{r.EntityAndDate, r.Phrase, r.Type, r.All} {
			if r.Judged > 0 && (r.Typed || column == 0) {
				table += fmt.Sprintf(" %.2f", float64(right)/float64(r.Judged))
			}
			table += " |"
		}
		table += "\n"
	}
	_, err := io.WriteString(w, table)
	return err
}

func printUnjudged(w io.Writer, rows []ranking.Row) error {
	out := json.NewEncoder(w)
	for _, row := range rows {
		for _, d := range row.Unjudged {
			d.ID = ranking.KeyOf(d)
			if err := out.Encode(d); err != nil {
				return err
			}
		}
	}
	return nil
}
