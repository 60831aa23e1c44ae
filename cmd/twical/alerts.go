package main

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"twical/shared/calendar/export"
	"twical/shared/twical"
)

func alertsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "alerts",
		Short: "Be told of the changes that match a filter",
		Long: `An alert is a saved filter. The changes that match it go to a webhook, such as Slack's,
or on a deployment to the stack's SNS topic. Each is delivered at least once, in order.

A local store delivers while 'twical serve' runs, and at the end of 'twical ingest'.`,
		Example: `  twical alerts add --data store clients --entity-file clients.txt --webhook "$SLACK_URL"
  twical alerts test --data store clients
  twical alerts list --data store`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(alertsAddCommand(), alertsListCommand(),
		namedAlertCommand("remove", "Delete an alert", "Removed.", (*twical.Store).RemoveAlert),
		namedAlertCommand("test", "Send a test message to an alert's receiver", "Delivered.", (*twical.Store).TestAlert))
	return cmd
}

func alertsAddCommand() *cobra.Command {
	var store storeFlags
	var filter filterFlags
	var webhook string
	cmd := &cobra.Command{
		Use:   "add NAME",
		Short: "Save a filter, and send its changes from now on",
		Long: `Save a filter, and send its changes from now on. Days such as +14d count from the day of
each change. Without --from, changes to the days before yesterday are left out.

With --data it prints the secret that signs the messages, which nothing shows again.`,
		Example: `  twical alerts add --data store clients --entity-file clients.txt --webhook "$SLACK_URL"
  twical alerts add --stack twical called-off --status cancelled,postponed --to +14d`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			values, err := filter.values()
			if err != nil {
				return err
			} else if store.data != "" && webhook == "" {
				return usagef("say where the alert goes, with --webhook URL")
			} else if err := twical.CheckAlert(args[0], values, webhook); err != nil {
				return usagef("%v", asFlagError(err))
			}
			return store.useBeforePosts(cmd, twical.Options{}, func(s *twical.Store) error {
				secret, err := s.AddAlert(cmd.Context(), args[0], values, webhook)
				if err != nil {
					return err
				} else if secret == "" {
					cmd.PrintErrln("Added. Its messages go to the subscribers of the stack's AlertTopic.")
					return nil
				}
				cmd.PrintErrln("Added. This secret signs its messages, and is not shown again:")
				_, err = fmt.Fprintln(cmd.OutOrStdout(), secret)
				return err
			})
		},
	}
	store.registerWithStack(cmd)
	filter.register(cmd, "the changes to every entry, however unsure")
	cmd.Flags().StringVar(&webhook, "webhook", "", "post the messages to this `URL`")
	cmd.MarkFlagsMutuallyExclusive("webhook", "stack")
	return cmd
}

func alertsListCommand() *cobra.Command {
	var store storeFlags
	var format formatFlag
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "Print the alerts, and how their delivery stands",
		Example:           "  twical alerts list --data store",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return store.use(cmd, twical.Options{}, func(s *twical.Store) error {
				alerts, err := s.Alerts(cmd.Context())
				switch {
				case err != nil:
					return err
				case format.chosen == "json":
					return export.Value(cmd.OutOrStdout(), map[string]any{"alerts": alerts})
				case len(alerts) == 0:
					cmd.PrintErrln("There are no alerts; 'twical alerts add' saves one.")
					return nil
				}
				return printAlerts(cmd.OutOrStdout(), alerts)
			})
		},
	}
	store.registerWithStack(cmd)
	format.register(cmd, "table", "json")
	return cmd
}

func printAlerts(out io.Writer, alerts []twical.Alert) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tRECEIVER\tDELIVERED\tFILTER\tSTATE")
	for _, a := range alerts {
		state := "ok"
		if a.Stopped {
			state = "stopped by its receiver, until 'twical alerts test' succeeds"
		} else if a.Failure != "" {
			state = fmt.Sprintf("waits: %.200q", a.Failure)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%.60s\t%s\n", a.Name, a.Receiver, a.Delivered, a.Filter.Encode(), state)
	}
	return table.Flush()
}

func namedAlertCommand(verb, short, done string, act func(*twical.Store, context.Context, string) error) *cobra.Command {
	var store storeFlags
	cmd := &cobra.Command{
		Use:               verb + " NAME",
		Short:             short,
		Example:           "  twical alerts " + verb + " --data store clients",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			err := store.use(cmd, twical.Options{}, func(s *twical.Store) error { return act(s, cmd.Context(), args[0]) })
			if err == nil {
				cmd.PrintErrln(done)
			}
			return err
		},
	}
	store.registerWithStack(cmd)
	return cmd
}

// deliverAlerts runs at the end of an ingest. The posts are stored by then, so a receiver's failure is only a warning.
func deliverAlerts(cmd *cobra.Command, s *twical.Store) {
	ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute)
	defer cancel()
	if err := s.DeliverAlerts(ctx); err != nil && cmd.Context().Err() == nil {
		cmd.PrintErrf("twical: %v\nThe next ingest or serve tries again.\n", err)
	}
}
