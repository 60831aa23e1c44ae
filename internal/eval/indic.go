package eval

import (
	"context"
	"fmt"
	"io"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/corpus/published"
	"twical/internal/eval/fire"
	languages "twical/internal/lang"
	"twical/internal/nlp"
	"twical/internal/recipe/indic"
)

// IndicLanguages are the tags that Indic takes.
var IndicLanguages = indic.Languages

// Indic scores the languages' models on their test sets. Unless testsOnly is set, it also repeats
// the FIRE paper's experiments, which train new models.
func (r *Run) Indic(ctx context.Context, languages []string, testsOnly bool) error {
	if err := r.require(indicFiles(languages, testsOnly)); err != nil {
		return err
	}
	models, err := nlp.Load(r.Models)
	if err != nil {
		return err
	}
	var report indicReport
	for _, lang := range languages {
		if err = report.addTests(r.Data, lang, models); err == nil {
			err = report.addDetails(r, lang, models)
		}
		if err == nil && !testsOnly {
			fmt.Fprintf(r.Progress, "%s: cross-validating\n", lang)
			err = report.addExperiments(ctx, r.Data, lang)
		}
		if err != nil {
			return err
		}
	}
	return report.print(r.Out)
}

// indicReport is the tables of `twical eval indic`, which grow a language at a time.
type indicReport struct {
	tests, table2              string
	details, table3, disasters []accuracy.Row
}

func (r *indicReport) addTests(data, lang string, models *nlp.Models) error {
	s, err := accuracy.Indic(data, lang, models)
	headlines := "none"
	if s.Headlines.Messages > 0 {
		headlines = fmt.Sprintf("%.3f", s.Headlines.Accuracy())
	}
	r.tests += fmt.Sprintf("| %s | %.3f | %s | %.3f | %.3f | %.3f |\n",
		languages.Of(lang).Name, s.Detection.Accuracy(), headlines, s.Events.F1(), s.Entities.F1(), s.POS.F1())
	return err
}

// addDetails scores times and statuses, if the folder has the stream that their posts come from.
func (r *indicReport) addDetails(run *Run, lang string, models *nlp.Models) error {
	if stream := "streams/" + corpus.StreamsOf(lang); len(published.Missing(run.Data, stream)) > 0 {
		fmt.Fprintf(run.Progress, "%s is missing, so times and cancellations are not scored\n", stream)
		return nil
	}
	rows, err := accuracy.IndicDetails(run.Data, lang, models)
	r.details = append(r.details, rows...)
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
		r.table2 += fmt.Sprintf("| %s: %s | %.3f | %.3f |\n", languages.Of(lang).Name, m.Method, m.Accuracy(), m.F1())
	}
	rows, err := bench.Table3(ctx)
	for _, row := range rows {
		r.table3 = append(r.table3, accuracy.Row{Measure: languages.Of(lang).Name + ": " + row.Measure, Counts: row.Counts})
	}
	if err != nil || lang != "hi" {
		return err
	}
	triggers, err := bench.Disasters(ctx)
	r.disasters = []accuracy.Row{{Measure: "Triggers, hi-disaster-events", Counts: triggers}}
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
		rows  []accuracy.Row
	}{{"Times of day and cancellations (model-labelled)", r.details}, {"Table 3: event phrases, 5-fold", r.table3}, {"Human-labelled news", r.disasters}} {
		if err == nil && table.rows != nil {
			fmt.Fprintf(w, "\n%s\n\n", table.title)
			err = printRows(w, table.rows)
		}
	}
	return err
}
