package main

import (
	"time"

	"github.com/spf13/cobra"

	"twical/shared/calendar"
	"twical/shared/calendar/export"
)

type changesFlags struct {
	desk   deskFlags
	filter filterFlags
	format formatFlag
	since  string
}

func changesCommand() *cobra.Command {
	var f changesFlags
	cmd := &cobra.Command{
		Use:   "changes",
		Short: "Print what was added, cancelled, moved or corrected",
		Long: `Print the changes to a stored calendar, oldest first, with what stood before.

--since takes a time, or the cursor that the last run printed. A program that passes each
answer's cursor to the next run gets every change once. As JSON, a run prints one page,
and "more" says whether another waits; as a table, it prints them all.`,
		Example: `  twical changes --data store --since yesterday
  twical changes --data store --since -2h --entity-file clients.txt
  twical changes --data store --since "$cursor" --format json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	f.desk.register(cmd)
	f.filter.register(cmd, "the changes to every entry, however unsure")
	f.format.register(cmd, "table", "json")
	cmd.Flags().StringVar(&f.since, "since", "", "a `CURSOR`, or a time: yesterday, -2d, -12h, 2026-03-13T09:00:00Z (default: the oldest change kept)")
	return cmd
}

func (f *changesFlags) run(cmd *cobra.Command, _ []string) error {
	values, err := f.filter.values()
	if err != nil {
		return err
	}
	values.Set("since", f.since)
	q, err := calendar.ParseChangeQuery(values, time.Now())
	if err != nil {
		return asFlagError(err)
	}
	return f.desk.use(cmd, func(desk calendar.Desk) error {
		printed := 0
		for page, err := range calendar.ChangePages(cmd.Context(), desk, q) {
			switch {
			case err != nil:
				return err
			case f.format.chosen != "json":
				if err := export.ChangesText(cmd.OutOrStdout(), page.Changes, time.Local); err != nil {
					return err
				}
				if printed += len(page.Changes); !page.More {
					cmd.PrintErrf("Changes: %d. To go on from here: --since %s\n", printed, page.Next)
				}
			case len(page.Changes) > 0 || !page.More: // so that an empty page is always the last
				page.Changes = append([]calendar.Change{}, page.Changes...)
				return export.Value(cmd.OutOrStdout(), page)
			}
		}
		return nil
	})
}
