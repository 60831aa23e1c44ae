package eval

import (
	"context"
	"fmt"
	"strings"

	"twical/internal/corpus"
	"twical/internal/eval/typing"
	"twical/internal/eventtype"
	recipe "twical/internal/recipe/typing"
)

// Table4 measures each part of the type classifier. It refits all of them for each group of corpora.
func (r *Run) Table4(ctx context.Context) error {
	if err := r.require(table4Files); err != nil {
		return err
	}
	tagger, err := r.tagger()
	if err != nil {
		return err
	}
	heldOut, err := corpus.ReadHeldOut(r.Data)
	if err != nil {
		return err
	}
	judged, err := recipe.ReadJudged(ctx, r.Data, tagger)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.Progress, "%d entries have model-labelled types\n", len(judged))
	observed, err := recipe.Observe(ctx, r.Data, heldOut, tagger)
	if err != nil {
		return err
	}
	rows, err := typing.Table4(ctx, judged, func(ctx context.Context, without ...string) (*eventtype.Model, error) {
		fmt.Fprintf(r.Progress, "Fitting without %s\n", strings.Join(without, ", "))
		return observed.Learn(ctx, 1, without...)
	})
	if err != nil {
		return err
	}
	return printRows(r.Out, rows)
}
