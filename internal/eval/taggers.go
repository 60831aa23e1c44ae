package eval

import (
	"context"
	"fmt"

	"twical/internal/accuracy"
	"twical/internal/corpus/labelled"
	"twical/internal/eval/tagging"
	"twical/internal/nlp"
)

// English scores the English taggers and dates on the test sets.
func (r *Run) English() error {
	models, err := nlp.Load(r.Models)
	if err != nil {
		return err
	}
	return r.print(accuracy.English(r.Data, models))
}

// Files scores the taggers and dates on a user's labelled posts.
func (r *Run) Files(files []string) error {
	tagger, err := r.tagger()
	if err != nil {
		return err
	}
	var rows []accuracy.Row
	for _, path := range files {
		file, err := labelled.Read(path)
		if err != nil {
			return err
		}
		_, faults := labelled.Markable(file.Posts) // such spans stay, and count as misses
		for _, note := range append(file.Notes, faults...) {
			fmt.Fprintf(r.Progress, "%s: %s\n", path, note)
		}
		rows = append(rows, accuracy.Score(tagger, file.Posts).Rows(path)...)
	}
	return printRows(r.Out, rows)
}

// Table2 repeats the TwiCal paper's experiment on entities.
func (r *Run) Table2(ctx context.Context) error { return r.print(tagging.Table2(ctx, r.Data)) }

// Table3 repeats the TwiCal paper's experiment on event phrases.
func (r *Run) Table3(ctx context.Context) error { return r.print(tagging.Table3(ctx, r.Data)) }

func (r *Run) print(rows []accuracy.Row, err error) error {
	if err != nil {
		return err
	}
	return printRows(r.Out, rows)
}
