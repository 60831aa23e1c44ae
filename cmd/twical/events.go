package main

import (
	"github.com/spf13/cobra"

	"twical/shared/calendar"
)

type eventsFlags struct {
	desk  deskFlags
	query queryFlags
}

func eventsCommand() *cobra.Command {
	var f eventsFlags
	cmd := &cobra.Command{
		Use:   "events",
		Short: "Print the calendar of a local store or a deployment",
		Long: `Print the calendar of the store in --data DIR, or of a deployment (--stack, --api).
Without dates, it shows the days around the newest post.`,
		Example: `  twical events --data store
  twical events --data store --from today --to +30d --type Concert,Sports
  twical events --data store --from today --to +30d --best 20
  twical events --data store --from today --entity "Blue Atlas,Harbor Hall"
  twical events --data store --all --search "blue atlas" --format csv > atlas.csv
  twical events --api https://abc123.execute-api.us-east-1.amazonaws.com --date tomorrow`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	f.desk.register(cmd)
	f.query.register(cmd)
	return cmd
}

func (f *eventsFlags) run(cmd *cobra.Command, _ []string) error {
	if err := f.query.check(); err != nil {
		return err
	}
	return f.desk.use(cmd, func(desk calendar.Desk) error { return f.query.print(cmd, desk) })
}
