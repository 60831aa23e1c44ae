package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"twical/shared/calendar"
	"twical/shared/calendar/export"
	"twical/shared/twical"
)

// print writes the part of a calendar that the flags ask for. check must have passed.
func (f *queryFlags) print(cmd *cobra.Command, reader calendar.Reader) error {
	status, err := reader.Status(cmd.Context())
	if err != nil {
		return err
	}
	query := f.query(status)
	found, err := reader.Events(cmd.Context(), query)
	if err != nil {
		return err
	}
	others := f.otherDays(query, status)
	if len(found.Days) == 0 {
		cmd.PrintErrln(whyEmpty(query, status, others))
	} else if others != "" && f.format.chosen == "table" && !f.request.HasFrom && !f.request.HasTo {
		// The user chose no days, and may take these for the whole calendar.
		defer cmd.PrintErrf("Shown: %s to %s.%s\n", query.From, query.To, others)
	}
	if found.HeldBack > 0 {
		defer cmd.PrintErrf("Held back: %s with a confidence under %v. --min-confidence 0 shows them.\n",
			english.Plural(found.HeldBack, "entry", "entries"), query.MinConfidence)
	}

	out := bufio.NewWriter(cmd.OutOrStdout())
	switch f.format.chosen {
	case "json":
		err = export.JSON(out, found)
	case "csv":
		if f.bom {
			out.WriteString("\ufeff")
		}
		err = export.CSV(out, found)
	case "ics":
		err = export.ICS(out, found, export.Feed{Title: "twical"})
	default:
		err = export.Table(out, found, terminalOf(cmd.OutOrStdout()))
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// whyEmpty tells a user who got no entries what to try next.
func whyEmpty(q calendar.Query, status calendar.Status, otherDays string) string {
	if status.NewestPost.IsZero() && status.Backlog > 0 {
		return "No entries yet: the stored posts have not been counted. If an ingest was interrupted, run it again."
	}
	if status.NewestPost.IsZero() {
		return "No entries: the calendar has no posts."
	}
	var why strings.Builder
	why.WriteString("No entries")
	if q.Type != "" || q.Lang != "" || q.Search != "" || q.Status != "" || q.Entities != nil || q.MinAuthors > 0 {
		why.WriteString(" match")
	}
	if q.From > calendar.MinDay && q.To < calendar.MaxDay {
		fmt.Fprintf(&why, " from %s to %s", q.From, q.To)
	}
	fmt.Fprintf(&why, ". The newest post is from %s.", status.OpeningDay(0))
	if status.FirstDay == nil {
		why.WriteString(" An entry needs several authors who name one entity, which is not hidden, with one date.")
	}
	why.WriteString(otherDays)
	if q.Lang != "" {
		fmt.Fprintf(&why, " The languages are %s.", strings.Join(twical.Languages(), ", "))
	}
	if q.Type != "" {
		why.WriteString(" 'twical types show' lists the types.")
	}
	return why.String()
}

// otherDays returns a sentence about the days beyond a query's, if they may have entries.
func (f *queryFlags) otherDays(q calendar.Query, status calendar.Status) string {
	switch {
	case status.FirstDay == nil:
		return ""
	case f.ranksOnDemand && !f.all && *status.FirstDay <= q.To && *status.LastDay >= q.From-calendar.MaxEventDays:
		return " --all shows every day." // the status knows only the days that were ranked
	case *status.FirstDay >= q.From && *status.LastDay <= q.To:
		return ""
	}
	return fmt.Sprintf(" --all shows every day, from %s to %s.", status.FirstDay, status.LastDay)
}

// terminalOf describes where a table goes. A file or a pipe gets no colour, and no limit of
// width but $COLUMNS.
func terminalOf(w io.Writer) export.Terminal {
	var terminal export.Terminal
	if isTerminal(w) {
		terminal.Width, _, _ = term.GetSize(int(w.(*os.File).Fd())) // 0, for no limit, if unknown
		terminal.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil {
		terminal.Width = columns
	}
	return terminal
}
