package eval

import (
	"context"
	"fmt"

	"twical/internal/eval/typing"
)

// Table4 compares the event types with a supervised baseline.
func (r *Run) Table4(ctx context.Context) error {
	tagger, types, err := r.taggerAndTypes()
	if err != nil {
		return err
	}
	entries, err := typing.ReadEntries(ctx, r.Data, tagger)
	if err != nil {
		return err
	}
	fmt.Fprintf(r.Progress, "%d of the model-labelled entries have posts\n", len(entries))
	return printRows(r.Out, typing.Table4(entries, types.WithOverrides(nil)))
}
