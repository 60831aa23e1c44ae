package main

import (
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"twical/internal/deployment"
	"twical/shared/twical"
)

func repartitionCommand() *cobra.Command {
	var flags storeFlags
	cmd := &cobra.Command{
		Use:   "repartition COUNT",
		Short: "Change the number of partitions that a store's counts are split into",
		Long: `Move a store's posts into another number of partitions. More partitions let a
deployment hold more posts than fit one function's memory; the calendar is the same.

The calendar stays readable meanwhile, but is not updated. A deployment's functions
refuse to work until it is deployed again with the same count, so do that straight
after, then run 'twical redrive'. If the command is cut short, run it again.`,
		Example: `  twical repartition --data store 4`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			count, err := strconv.Atoi(args[0])
			if err != nil || count < 1 || count > twical.MaxPartitions {
				return usagef("COUNT is a number from 1 to %d, not %q", twical.MaxPartitions, args[0])
			}
			if flags.stack != "" && !slices.Contains(deployment.PartitionCounts(), count) {
				return usagef("a deployment has one of %v partitions, not %d", deployment.PartitionCounts(), count)
			}
			err = flags.use(cmd, twical.Options{}, func(s *twical.Store) error { return s.Repartition(cmd.Context(), count) })
			if err != nil {
				return err
			}
			cmd.PrintErrf("Partitions: %d\n", count)
			return nil
		},
	}
	flags.registerWithStack(cmd)
	return cmd
}
