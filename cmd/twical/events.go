package main

import (
	"github.com/spf13/cobra"

	"twical/shared/api/remote"
	"twical/shared/twical"
)

type eventsFlags struct {
	store storeFlags
	query queryFlags
	api   string
}

func eventsCommand() *cobra.Command {
	var f eventsFlags
	cmd := &cobra.Command{
		Use:   "events",
		Short: "Print the calendar of a local store or a deployment",
		Long: `Print the calendar of the store in --data DIR, or of the deployment at --api URL.
Without dates, it shows the days around the newest post.`,
		Example: `  twical events --data store
  twical events --data store --from today --to +30d --type Concert,Sports
  twical events --data store --all --search "blue atlas" --format csv > atlas.csv
  twical events --api https://abc123.execute-api.us-east-1.amazonaws.com --date tomorrow`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	f.store.register(cmd)
	f.query.register(cmd)
	registerAPIFlag(cmd, &f.api)
	return cmd
}

func registerAPIFlag(cmd *cobra.Command, address *string) {
	cmd.Flags().StringVar(address, "api", "", "read the deployment at `URL`, with your AWS credentials or the token in $"+remote.TokenVariable)
	cmd.MarkFlagsMutuallyExclusive("api", "data")
}

func openAPI(cmd *cobra.Command, address string) (*remote.Client, error) {
	client, err := remote.New(cmd.Context(), address)
	if err != nil {
		return nil, usagef("--api: %v", err)
	}
	return client, nil
}

func (f *eventsFlags) run(cmd *cobra.Command, _ []string) error {
	if err := f.query.check(); err != nil {
		return err
	}
	if f.api != "" {
		client, err := openAPI(cmd, f.api)
		if err != nil {
			return err
		}
		return f.query.print(cmd, client)
	}
	if !f.store.chosen() {
		return usagef("say where the calendar is, with --data DIR or --api URL")
	}
	return f.store.use(cmd, twical.Options{}, func(s *twical.Store) error { return f.query.print(cmd, s) })
}
