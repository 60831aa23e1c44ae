package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"twical/shared/api"
	"twical/shared/calendar"
	"twical/shared/calendar/export"
	"twical/shared/post"
)

type editFlags struct {
	desk   deskFlags
	format formatFlag
	edit   calendar.Edit
}

func editCommand() *cobra.Command {
	var f editFlags
	cmd := &cobra.Command{
		Use:   "edit [ID]",
		Short: "Correct an entry, or list the corrections",
		Long: `Correct one entry of a stored calendar. The correction outlasts new posts, refits and
restarts, and shows in 'twical changes'. --undo takes back all of an entry's corrections.
With no id, list those in force. 'twical events' prints the entries' ids.`,
		Example: `  twical edit --data store 5f0c3a9e1b7d2468 --title "Blue Atlas at Harbor Hall" --time 20:00
  twical edit --data store 5f0c3a9e1b7d2468 --merge-into 91be04c7d3a65f12
  twical edit --data store 5f0c3a9e1b7d2468 --undo
  twical edit --data store`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	f.desk.register(cmd)
	f.format.register(cmd, "table", "json")
	flags := cmd.Flags()
	flags.String("entity", "", "the right `NAME`")
	flags.String("title", "", "the `LINE` to show")
	flags.String("phrase", "", "the right event `PHRASE`")
	flags.String("type", "", "the right type `LABEL`")
	flags.String("date", "", "the right `DAY`")
	flags.String("time", "", "the `TIME` of day, such as 20:00 or 20:00-04:00; empty for none")
	flags.String("place", "", "the `PLACE`; empty for none")
	flags.String("status", "", "the `STATUS`: "+strings.Join(eventStatuses, ", "))
	flags.StringVar(&f.edit.MergeInto, "merge-into", "", "the `ID` of the entry that this one repeats")
	flags.BoolVar(&f.edit.Confirm, "confirm", false, "the entry is right: show it whatever its confidence")
	flags.BoolVar(&f.edit.Hide, "hide", false, "keep this one entry off the calendar")
	flags.BoolVar(&f.edit.Undo, "undo", false, "take back every correction of the entry")
	flags.IntVar(&f.edit.Revision, "revision", 0, "fail unless the entry is still at revision `N`")
	offerChoices(cmd, "status", eventStatuses)
	_ = cmd.RegisterFlagCompletionFunc("type", completeType)
	return cmd
}

func (f *editFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.readFields(cmd); err != nil {
		return err
	}
	if changesNothing := f.edit == (calendar.Edit{Revision: f.edit.Revision}); changesNothing != (len(args) == 0) {
		return usagef("give an entry's id and what to correct, or neither to list the corrections")
	}
	return f.desk.use(cmd, func(desk calendar.Desk) error {
		if len(args) == 0 {
			return f.list(cmd, desk)
		}
		detail, err := desk.Edit(cmd.Context(), args[0], f.edit)
		if err != nil {
			return aboutEntry(args[0], err)
		}
		if f.format.chosen == "json" {
			return export.Value(cmd.OutOrStdout(), detail)
		}
		if f.edit.Hide {
			cmd.PrintErrln("Hidden; --undo shows it again.")
			return nil
		}
		day := calendar.Day{Date: detail.Date, Entries: []calendar.Entry{detail.Entry}}
		return export.Table(cmd.OutOrStdout(), calendar.Calendar{Days: []calendar.Day{day}}, terminalOf(cmd.OutOrStdout()))
	})
}

// readFields copies the flags into the edit. A flag that is left out changes nothing, and an empty one clears its field.
func (f *editFlags) readFields(cmd *cobra.Command) error {
	given := func(name string) *string {
		if flag := cmd.Flags().Lookup(name); flag.Changed {
			return new(flag.Value.String())
		}
		return nil
	}
	e := &f.edit
	e.Entity, e.Title, e.Phrase, e.Type = given("entity"), given("title"), given("phrase"), given("type")
	e.Time, e.Place = given("time"), given("place")
	if status := given("status"); status != nil {
		e.Status = new(calendar.EventStatus(calendar.NormalStatus(*status)))
	}
	if date := given("date"); date != nil {
		day, err := calendar.ParseDate(*date, post.DayOf(time.Now()))
		if err != nil {
			return usagef("--date: %v", err)
		}
		e.Date = &day
	}
	return nil
}

func (f *editFlags) list(cmd *cobra.Command, desk calendar.Desk) error {
	corrections, err := desk.Corrections(cmd.Context())
	if err != nil {
		return err
	}
	if f.format.chosen == "json" {
		return export.Value(cmd.OutOrStdout(), api.CorrectionList{Corrections: append([]calendar.Correction{}, corrections...)})
	}
	if len(corrections) == 0 {
		cmd.PrintErrln("No entry has been corrected.")
	}
	return export.CorrectionsText(cmd.OutOrStdout(), corrections, time.Local)
}

// aboutEntry tells a user whose id was not found where ids come from.
func aboutEntry(id string, err error) error {
	if errors.Is(err, calendar.ErrNotFound) {
		return fmt.Errorf("%.70q: %w; 'twical events --all' prints the entries' ids", id, err)
	}
	return err
}
