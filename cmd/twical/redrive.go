package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"twical/internal/deployment"
)

func redriveCommand() *cobra.Command {
	var (
		stack  string
		dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "redrive --stack NAME",
		Short: "Send a deployment's failed batches through its stream again",
		Long: `Send a deployment's failed batches through its stream again.

When the ingest function keeps failing on a batch, Lambda sets the batch aside in
S3 for 14 days. Mend the cause, then run this. Each batch is deleted once the
stream holds it, and a post that was already counted is not counted again.`,
		Example: `  twical redrive --stack twical --dry-run
  twical redrive --stack twical`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			d, err := deployment.Open(cmd.Context(), stack)
			if err != nil {
				return err
			}
			unreadable := 0
			redriver := d.Redriver()
			redriver.DryRun = dryRun
			redriver.Unreadable = func(name string, err error) {
				unreadable++
				fmt.Fprintf(cmd.ErrOrStderr(), "twical: %q: %v\n", name, err)
			}
			done, err := redriver.Run(cmd.Context())
			verb := "sent"
			if dryRun {
				verb = "waiting"
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Batches %s: %d, records: %d\n", verb, done.Batches, done.Records)
			if err == nil && unreadable > 0 {
				err = fmt.Errorf("unreadable objects left in the bucket: %d", unreadable)
			}
			return err
		},
	}
	registerStack(cmd, &stack)
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "count the failed batches and send nothing")
	_ = cmd.MarkFlagRequired("stack")
	return cmd
}
