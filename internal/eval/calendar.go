package eval

import (
	"context"
	"fmt"
	"io"

	"twical/internal/eval/ranking"
)

// Calendar prints how five corpora's calendars score against their keys of known events.
// With heldOut, each is ranked by models that are fitted without its corpus.
func (r *Run) Calendar(ctx context.Context, heldOut bool) error {
	e, err := r.calendarExperiment(ctx, heldOut)
	if err != nil {
		return err
	}
	table, err := e.KnownTable(heldOut)
	if err == nil {
		_, err = io.WriteString(r.Out, table)
	}
	return err
}

// Samples writes samples of entries to a folder, for a judge who sees no score.
func (r *Run) Samples(ctx context.Context, dir string) error {
	e, err := r.calendarExperiment(ctx, true)
	if err != nil {
		return err
	}
	return e.WriteSamples(dir)
}

// Verdicts prints how a judge found the samples in a folder, and how well the entries' confidence predicted the verdicts.
func (r *Run) Verdicts(dir string) error {
	outcomes, unjudged, err := ranking.ReadOutcomes(dir)
	if err == nil {
		_, err = fmt.Fprintf(r.Out, "%s\nEntries without a verdict: %d\n", ranking.OutcomeTables(outcomes), unjudged)
	}
	return err
}

func (r *Run) calendarExperiment(ctx context.Context, refits bool) (*ranking.Experiment, error) {
	files := calendarFiles
	if refits {
		files = judgedFiles
	}
	if err := r.require(files); err != nil {
		return nil, err
	}
	tagger, types, err := r.taggerAndTypes()
	if err != nil {
		return nil, err
	}
	return ranking.NewExperiment(ctx, r.Data, tagger.TagDated, types, r.Models)
}
