package main

import "github.com/spf13/cobra"

func table4Command() *cobra.Command {
	var f taggerFlags
	cmd := &cobra.Command{
		Use:     "table4",
		Short:   "TwiCal's Table 4: what each part of the type classifier adds, on corpora left out of its fit",
		Example: "  twical eval table4 --corpora ../shared/data",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			run, err := newEvalOnCorpora(cmd, &f)
			if err != nil {
				return err
			}
			return run.Table4(cmd.Context())
		},
	}
	f.register(cmd)
	return cmd
}
