package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"twical/internal/eval/ranking"
)

// Table5 prints the precision of the highest entries, or with unjudged, the entries that have no verdict.
func (r *Run) Table5(ctx context.Context, unjudged bool) error {
	experiment, err := r.calendarExperiment(ctx, true)
	if err != nil {
		return err
	}
	tagger, err := r.tagger()
	if err != nil {
		return err
	}
	posts, err := ranking.ReadPosts(ctx, r.Data)
	if err != nil {
		return err
	}
	rows, err := experiment.Table5(posts, tagger.TagDated, ranking.Shipped())
	if err != nil {
		return err
	}
	if unjudged {
		return printUnjudged(r.Out, rows)
	}
	return printTable5(r.Out, rows)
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
