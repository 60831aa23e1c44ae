package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// formatFlag is --format. Its first choice is the default.
type formatFlag struct {
	chosen  string
	choices []string
}

func (f *formatFlag) register(cmd *cobra.Command, choices ...string) {
	f.chosen, f.choices = choices[0], choices
	cmd.Flags().Var(f, "format", "output `FORMAT`: "+strings.Join(choices, ", "))
	offerChoices(cmd, "format", choices)
}

func (f *formatFlag) String() string { return f.chosen }
func (f *formatFlag) Type() string   { return "string" }

func (f *formatFlag) Set(format string) error {
	if f.chosen = strings.ToLower(format); !slices.Contains(f.choices, f.chosen) {
		return fmt.Errorf("not one of %s", strings.Join(f.choices, ", "))
	}
	return nil
}
