package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"twical/internal/accuracy"
	"twical/internal/corpus/labelled"
	"twical/internal/corpus/published"
	"twical/internal/eval/tagging"
	"twical/internal/nlp"
)

// English scores the English taggers and dates on the test sets. If some are missing, it prints the
// scores on the others before it fails.
func (r *Run) English() error {
	models, err := nlp.Load(r.Models)
	if err != nil {
		return err
	}
	missing := r.require(englishFiles)
	rows, err := accuracy.English(r.Data, models)
	rows = slices.DeleteFunc(rows, func(row accuracy.Row) bool { return row.Counts == accuracy.Counts{} })
	if missing != nil && len(rows) > 0 {
		return errors.Join(printRows(r.Out, rows), missing)
	}
	return r.print(rows, cmp.Or(missing, err))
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
func (r *Run) Table2(ctx context.Context) error {
	if err := r.require(table2Files); err != nil {
		return err
	}
	return r.print(tagging.Table2(ctx, r.Data, r.hasStreams()))
}

// Table3 repeats the TwiCal paper's experiment on event phrases.
func (r *Run) Table3(ctx context.Context) error {
	if err := r.require(table3Files); err != nil {
		return err
	}
	return r.print(tagging.Table3(ctx, r.Data, r.hasStreams()))
}

// hasStreams reports whether the folder has any stream, and warns unless it has them all.
func (r *Run) hasStreams() bool {
	all, missing := published.Files("streams"), published.Missing(r.Data, "streams")
	if len(missing) > 0 {
		fmt.Fprintf(r.Progress, "%d of the %d files of unlabelled posts are missing, so word classes come from less text, and scores will differ from the manual's\n", len(missing), len(all))
	}
	streams, _ := filepath.Glob(filepath.Join(r.Data, "streams", "*", "*.jsonl.gz"))
	return len(streams) > 0
}

func (r *Run) print(rows []accuracy.Row, err error) error {
	if err != nil {
		return err
	}
	return printRows(r.Out, rows)
}
