package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"twical/shared/twical"
)

type copyFlags struct {
	from, to  storeFlags
	overwrite bool
}

func copyCommand() *cobra.Command {
	var f copyFlags
	cmd := &cobra.Command{
		Use:   "copy",
		Short: "Back up a store, or move one between a folder and a deployment",
		Long: `Copy a whole store: its posts, entries, ids, changes, corrections, settings, types
and feeds' cursors. The store may be in use meanwhile.

The destination must hold no posts, unless --overwrite is given. Overwriting an
earlier copy moves only what has changed. If a copy is cut short, run it again.`,
		Example: `  twical copy --data store --to backup
  twical copy --data store --to backup --overwrite
  twical copy --data store --to-stack twical
  twical copy --stack twical --to store`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	f.from.registerWithStack(cmd)
	cmd.Flags().StringVar(&f.to.data, "to", "", "copy to the folder `DIR`, which is made if it is missing")
	cmd.Flags().StringVar(&f.to.stack, "to-stack", "", "copy to the deployment whose CloudFormation stack is `NAME`")
	cmd.Flags().BoolVar(&f.overwrite, "overwrite", false, "replace all that the destination holds")
	cmd.MarkFlagsMutuallyExclusive("to", "to-stack")
	_ = cmd.MarkFlagDirname("to")
	return cmd
}

func (f *copyFlags) run(cmd *cobra.Command, _ []string) error {
	if !f.to.chosen() {
		return usagef("name the destination with --to DIR or --to-stack NAME")
	}
	if f.from == f.to || sameFolder(f.from.data, f.to.data) {
		return usagef("a store cannot be copied to itself")
	}
	err := f.from.use(cmd, twical.Options{}, func(from *twical.Store) error {
		return f.to.useOrCreate(cmd, twical.Options{}, func(to *twical.Store) error { return from.CopyTo(cmd.Context(), to, f.overwrite) })
	})
	if errors.Is(err, twical.ErrNotEmpty) {
		return fmt.Errorf("%w; --overwrite replaces them", err)
	} else if err != nil {
		return err
	}
	cmd.PrintErrln("Copied.")
	f.to.saySaved(cmd)
	return nil
}

func sameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
