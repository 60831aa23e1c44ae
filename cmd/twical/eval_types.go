package main

import (
	"github.com/spf13/cobra"

	"twical/internal/eval/typing"
)

func table4Command() *cobra.Command {
	var f taggerFlags
	cmd := &cobra.Command{
		Use:     "table4",
		Short:   "TwiCal's Table 4: event types against a supervised baseline, on 500 top entries",
		Example: "  twical eval table4 --corpora ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, tagger, model, err := openExperiment(cmd, &f)
			if err != nil {
				return err
			}
			entries, err := typing.ReadEntries(cmd.Context(), data, tagger)
			if err != nil {
				return err
			}
			cmd.PrintErrf("%d of the model-labelled entries have posts\n", len(entries))
			return printRows(cmd.OutOrStdout(), typing.Table4(entries, model.WithOverrides(nil)))
		},
	}
	f.register(cmd)
	return cmd
}
