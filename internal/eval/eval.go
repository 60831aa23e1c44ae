// Package eval prints the tables of `twical eval`: the models' scores, and the papers' experiments.
package eval

import (
	"fmt"
	"io"
	"time"

	"twical/internal/accuracy"
	"twical/internal/eventtype"
	"twical/internal/nlp"
)

// Run says what to evaluate. Each of its methods prints tables in Markdown.
type Run struct {
	Data   string // the folder of corpora
	Models string // a folder of models, or empty for the built-in ones
	// Zone and DayFirst say how to read dates.
	Zone     *time.Location
	DayFirst bool

	Out, Progress io.Writer
}

func (r *Run) tagger() (*nlp.Tagger, error) {
	models, err := nlp.Load(r.Models)
	if err != nil {
		return nil, err
	}
	return models.NewTagger(nlp.Options{Zone: r.Zone, DayFirst: r.DayFirst}), nil
}

func (r *Run) taggerAndTypes() (*nlp.Tagger, *eventtype.Model, error) {
	tagger, err := r.tagger()
	if err != nil {
		return nil, nil, err
	}
	types, err := eventtype.Load(r.Models)
	return tagger, types, err
}

func printRows(w io.Writer, rows []accuracy.Row) error {
	table := "| Measure | Precision | Recall | F1 |\n|---|--:|--:|--:|\n"
	for _, r := range rows {
		table += fmt.Sprintf("| %s | %.3f | %.3f | %.3f |\n", r.Measure, r.Precision(), r.Recall(), r.F1())
	}
	_, err := io.WriteString(w, table)
	return err
}
