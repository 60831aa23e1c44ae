package main

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"twical/shared/calendar"
	"twical/shared/post"
)

// queryFlags are the flags with which `calendar` and `events` pick entries and print them.
type queryFlags struct {
	filterFlags
	top, best string
	format    formatFlag
	bom       bool
	// ranksOnDemand is set by `calendar`, which ranks other days only if those asked for have no entry.
	ranksOnDemand bool

	// check sets these.
	request calendar.Request
	today   post.Day
}

func (f *queryFlags) register(cmd *cobra.Command) {
	f.filterFlags.register(cmd, "every day and every entry, however unsure, unless other flags say otherwise")
	f.format.register(cmd, "table", "json", "csv", "ics")
	flags := cmd.Flags()
	flags.StringVar(&f.top, "top", "", "show `N` entries a day, or 0 for all (default 5, but all with --best or a watch list)")
	flags.StringVar(&f.best, "best", "", "show the `N` best entries of the whole range")
	flags.BoolVar(&f.bom, "bom", false, "start CSV with the byte-order mark that Excel needs to read it as UTF-8")
}

// check reads the flags. Call it before any slow work, so that a mistake is reported at once.
func (f *queryFlags) check() error {
	if f.bom && f.format.chosen != "csv" {
		return usagef("--bom goes with --format csv")
	}
	values, err := f.values()
	if err != nil {
		return err
	}
	if f.all {
		f.top = cmp.Or(f.top, "0")
	}
	values.Set("top", f.top)
	values.Set("best", f.best)
	f.today = post.DayOf(time.Now())
	f.request, err = calendar.ParseRequest(values, f.today)
	f.request.AllDays = f.all
	return asFlagError(err)
}

// query returns the query with its dates filled in.
func (f *queryFlags) query(status calendar.Status) calendar.Query {
	return f.request.Resolve(status, calendar.DefaultWindow, f.today)
}
