package main

import (
	"github.com/spf13/cobra"

	"twical/shared/twical"
)

func typesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "types",
		Short: "Learn, inspect and name event types",
		Long: `Event types are learned from unlabelled posts with LinkLDA, and named automatically.
A built-in model serves until you fit another, into a folder of models or a store.`,
		Example: `  twical types show
  twical types fit --out my-models posts.jsonl.gz
  twical types label --models my-models 12 SpaceFlight
  twical calendar --models my-models posts.jsonl.gz`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(typesFitCommand(), typesShowCommand(), typesLabelCommand())
	return cmd
}

// typeModelFlags pick a model: a store's, a folder's or the built-in one.
type typeModelFlags struct {
	store        storeFlags
	models, lang string
}

func (f *typeModelFlags) register(cmd *cobra.Command) {
	f.store.registerWithStack(cmd)
	cmd.Flags().StringVar(&f.models, "models", "", "the folder `DIR` of models")
	cmd.Flags().StringVar(&f.lang, "lang", "en", "the `LANGUAGE` of the types: en, hi, ta or ml")
}

// use calls fn with the model, and with its store if it has one.
func (f *typeModelFlags) use(cmd *cobra.Command, fn func(_ *twical.TypeModel, _ *twical.Store, hidden func(name string) bool) error) error {
	if !f.store.chosen() {
		model, err := twical.LoadTypes(f.models)
		if err != nil {
			return err
		}
		return fn(model, nil, nil)
	}
	return f.store.use(cmd, twical.Options{Models: f.models}, func(s *twical.Store) error {
		model, hidden, err := s.TypeModel(cmd.Context())
		if err != nil {
			return err
		}
		return fn(model, s, hidden)
	})
}
