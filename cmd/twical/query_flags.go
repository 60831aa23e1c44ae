package main

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"twical/internal/eventtype"
	"twical/shared/calendar"
	"twical/shared/post"
)

// queryFlags are the flags with which `calendar` and `events` pick entries and print them.
type queryFlags struct {
	date, from, to, top, minAuthors string
	types, langs, searches          []string
	all, bom                        bool
	format                          string

	// check sets these.
	request calendar.Request
	today   post.Day
}

// flagOfParam names the flags that are not spelled like their parameter in the API.
var flagOfParam = map[string]string{"q": "search", "min_authors": "min-authors"}

func (f *queryFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "first `DAY`: 2026-03-13, today, -2w (default: the days around the newest post)")
	flags.StringVar(&f.to, "to", "", "last `DAY`: 2026-03-20, tomorrow, +30d")
	flags.StringVar(&f.date, "date", "", "show this `DAY` alone")
	flags.StringVar(&f.top, "top", "", "show `N` entries a day, or 0 for all (default 5)")
	flags.StringArrayVar(&f.types, "type", nil, "only these `TYPES`, such as Sports,Concert")
	flags.StringArrayVar(&f.langs, "lang", nil, "only these `LANGUAGES`: en, hi, ta, ml")
	flags.StringArrayVar(&f.searches, "search", nil, "only entities whose name holds this `TEXT`; commas separate alternatives")
	flags.StringVar(&f.minAuthors, "min-authors", "", "only entries with at least `N` distinct authors")
	flags.BoolVar(&f.all, "all", false, "every day and every entry, unless --from, --to or --top says otherwise")
	flags.StringVar(&f.format, "format", "table", "output `FORMAT`: "+strings.Join(outputFormats, ", "))
	flags.BoolVar(&f.bom, "bom", false, "start CSV with the byte-order mark that Excel needs to read it as UTF-8")

	days := []string{"today", "tomorrow", "yesterday", "+7d", "+30d"}
	for name, choices := range map[string][]string{
		"from": days, "to": days, "date": days, "format": outputFormats, "lang": {"en", "hi", "ta", "ml"},
	} {
		// Registering fails only for a flag that does not exist.
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	_ = cmd.RegisterFlagCompletionFunc("type", completeType)
}

func completeType(*cobra.Command, []string, string) (labels []string, _ cobra.ShellCompDirective) {
	for _, t := range eventtype.Shipped().Types() {
		labels = append(labels, t.Label)
	}
	return labels, cobra.ShellCompDirectiveNoFileComp
}

// check reads the flags. Call it before any slow work, so that a mistake is told at once.
func (f *queryFlags) check() error {
	if f.format = strings.ToLower(f.format); !slices.Contains(outputFormats, f.format) {
		return usagef("--format: %q is not one of %s", f.format, strings.Join(outputFormats, ", "))
	}
	if f.bom && f.format != "csv" {
		return usagef("--bom goes with --format csv")
	}
	if f.all {
		f.top = cmp.Or(f.top, "0")
	}
	f.today = post.DayOf(time.Now())
	request, err := calendar.ParseRequest(url.Values{
		"date": {f.date}, "from": {f.from}, "to": {f.to}, "top": {f.top}, "min_authors": {f.minAuthors},
		"type": f.types, "lang": f.langs, "q": f.searches,
	}, f.today)
	if bad, ok := errors.AsType[*calendar.ParamError](err); ok {
		return usagef("--%s: %s", cmp.Or(flagOfParam[bad.Param], bad.Param), bad.Reason)
	}
	request.AllDays = f.all
	f.request = request
	return err
}

// query returns the query with its dates filled in.
func (f *queryFlags) query(status calendar.Status) calendar.Query {
	return f.request.Resolve(status, calendar.DefaultWindow, f.today)
}
