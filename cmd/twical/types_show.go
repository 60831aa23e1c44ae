package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"twical/shared/twical"
)

type typesShowFlags struct {
	typeModelFlags
	top    int
	format formatFlag
}

func typesShowCommand() *cobra.Command {
	var f typesShowFlags
	cmd := &cobra.Command{
		Use:   "show [LABEL...]",
		Short: "Print each label's share, and each type's top phrases and entities",
		Long: `Print a model as the TwiCal paper's Figures 2 and 3 do: each label with its share of
the data, then each numbered type with its top event phrases and entities. With labels,
print only their types. Without --models, --data or --stack, the model is the built-in one.`,
		Example: `  twical types show
  twical types show Sports Other --top 10
  twical types show --data store --lang ml --format json`,
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().IntVar(&f.top, "top", 5, "print `N` phrases and entities of each type, at most 20")
	f.format.register(cmd, "table", "json")
	return cmd
}

func (f *typesShowFlags) run(cmd *cobra.Command, labels []string) error {
	if f.top < 1 {
		return usagef("--top must be at least 1")
	}
	if _, err := os.Stat(f.models); f.models != "" && err != nil { // a misspelt folder would pass as the built-in model
		return fmt.Errorf("--models: %w", err)
	}
	return f.use(cmd, func(model *twical.TypeModel, _ *twical.Store, hidden func(string) bool) error {
		if !slices.Contains(model.Languages(), f.lang) {
			return usagef("--lang: the model has types for %s, not for %q", strings.Join(model.Languages(), ", "), f.lang)
		}
		view := twical.TypeView{Lang: f.lang, Labels: labels, Top: f.top, Hidden: hidden}
		report, err := model.Report(view)
		if err != nil {
			return usageError{err}
		}
		if f.format.chosen == "json" {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
		}
		return report.WriteTable(cmd.OutOrStdout())
	})
}
