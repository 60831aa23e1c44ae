package main

import (
	"github.com/spf13/cobra"

	"twical/shared/twical"
)

type typesLabelFlags struct {
	typeModelFlags
	undo bool
}

func typesLabelCommand() *cobra.Command {
	var f typesLabelFlags
	cmd := &cobra.Command{
		Use:   "label TYPE LABEL",
		Short: "Give a type a label of your own, which survives refitting",
		Long: `TYPE is a number from 'twical types show', or an automatic label, which is then renamed
everywhere. LABEL is any one word. It is kept in a store, or in a folder of models that
is made if it is missing. A later model's type with the same top phrases gets it too.`,
		Example: `  twical types label --data store 12 SpaceFlight
  twical types label --models my-models Film Movie
  twical types label --data store --undo 12`,
		Args: cobra.RangeArgs(1, 2),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.undo, "undo", false, "go back to the automatic label of TYPE, or wherever your label TYPE is used")
	return cmd
}

func (f *typesLabelFlags) run(cmd *cobra.Command, args []string) error {
	target, label := args[0], append(args, "")[1]
	if f.undo != (label == "") {
		return usagef("give a type and its label, or --undo and a type")
	}
	if !f.store.chosen() && f.models == "" {
		return usagef("say where to keep the label, with --data DIR, --stack NAME or --models DIR")
	}
	return f.use(cmd, func(model *twical.TypeModel, s *twical.Store, _ func(string) bool) error {
		overrides, err := model.Relabel(f.lang, target, label)
		if err != nil {
			return usageError{err}
		}
		if s == nil {
			// With the model saved too, the folder is one that --models takes.
			return twical.SaveTypes(f.models, model.WithOverrides(overrides))
		}
		if err := s.LabelType(cmd.Context(), f.lang, target, label); err != nil {
			return err
		}
		f.store.saySaved(cmd)
		return nil
	})
}
