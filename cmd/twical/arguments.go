package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// explainArguments rewords the errors for a wrong number of arguments, in cmd and all below it.
// Cobra's own wording calls a stray word an unknown command, and does not say what is missing.
func explainArguments(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		explainArguments(sub)
	}
	check := cmd.Args
	if check == nil || cmd.HasSubCommands() {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) == nil {
			return nil
		}
		for n := len(args) - 1; n >= 0; n-- {
			if check(cmd, args[:n]) != nil {
				continue
			}
			if data := cmd.Flags().Lookup("data"); data != nil && !data.Changed && isFolder(args[0]) {
				return fmt.Errorf("a store's folder needs its flag: --data %.200q", args[0])
			}
			return fmt.Errorf("%.70q is one argument too many; a value with spaces needs quotes", args[n])
		}
		return fmt.Errorf("an argument is missing: %s", cmd.UseLine())
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
