package main

import (
	"github.com/spf13/cobra"

	"twical/shared/api/remote"
	"twical/shared/calendar"
	"twical/shared/twical"
)

// deskFlags say where the stored calendar is that a command reads or corrects.
type deskFlags struct {
	store storeFlags
	api   string
}

func (f *deskFlags) register(cmd *cobra.Command) {
	f.store.registerWithStack(cmd)
	registerAPIFlag(cmd, &f.api)
	cmd.MarkFlagsMutuallyExclusive("api", "stack")
}

// use calls fn with the calendar.
func (f *deskFlags) use(cmd *cobra.Command, fn func(calendar.Desk) error) error {
	if f.api != "" {
		client, err := openAPI(cmd, f.api)
		if err != nil {
			return err
		}
		return fn(client)
	}
	if !f.store.chosen() {
		return usagef("say where the calendar is, with --data DIR, --stack NAME or --api URL")
	}
	return f.store.use(cmd, twical.Options{}, func(s *twical.Store) error { return fn(s) })
}

func registerAPIFlag(cmd *cobra.Command, address *string) {
	cmd.Flags().StringVar(address, "api", "", "use the server or deployment at `URL`, with your AWS credentials or the token in $"+remote.TokenVariable)
	cmd.MarkFlagsMutuallyExclusive("api", "data")
}

func openAPI(cmd *cobra.Command, address string) (*remote.Client, error) {
	client, err := remote.New(cmd.Context(), address)
	if err != nil {
		return nil, usagef("--api: %v", err)
	}
	return client, nil
}
