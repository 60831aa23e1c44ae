package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"twical/shared/twical"
)

func repartitionCommand() *cobra.Command {
	var flags storeFlags
	cmd := &cobra.Command{
		Use:   "repartition COUNT",
		Short: "Change the number of queues in which a store's new posts wait",
		Long: `Change the number of queues in which new posts wait until they are counted. One
queue takes all that a DynamoDB partition does, about a megabyte a second.

No post moves, every job goes on meanwhile, and the calendar stays the same.`,
		Example: `  twical repartition --data store 4`,
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			count, err := strconv.Atoi(args[0])
			if err != nil || count < 1 || count > twical.MaxPartitions {
				return usagef("COUNT is a number from 1 to %d, not %q", twical.MaxPartitions, args[0])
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
