package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"twical/internal/eventtype"
	"twical/shared/calendar"
	"twical/shared/twical"
)

// filterFlags pick entries. They are turned into the API's parameters, so that one parser reads both.
type filterFlags struct {
	date, from, to, minAuthors, minConfidence  string
	types, langs, statuses, searches, entities []string
	entityFile                                 string
	all                                        bool
}

func (f *filterFlags) register(cmd *cobra.Command, allMeans string) {
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "the events' first `DAY`: 2026-03-13, today, -2w")
	flags.StringVar(&f.to, "to", "", "the events' last `DAY`: 2026-03-20, tomorrow, +30d")
	flags.StringVar(&f.date, "date", "", "only the events of this `DAY`")
	flags.StringArrayVar(&f.types, "type", nil, "only these `TYPES`, such as Sports,Concert")
	flags.StringArrayVar(&f.langs, "lang", nil, "only these `LANGUAGES`: "+strings.Join(twical.Languages(), ", "))
	flags.StringArrayVar(&f.statuses, "status", nil, "only these `STATUSES`: scheduled, cancelled, postponed, rescheduled")
	flags.StringArrayVar(&f.searches, "search", nil, "only entries whose title or names contain this `TEXT`; commas separate alternatives")
	flags.StringArrayVar(&f.entities, "entity", nil, "a watch list of whole `NAMES` in any spelling, separated by commas")
	flags.StringVar(&f.entityFile, "entity-file", "", "a watch list in `FILE`, one name a line")
	flags.StringVar(&f.minAuthors, "min-authors", "", "only entries with at least `N` distinct authors")
	flags.StringVar(&f.minConfidence, "min-confidence", "", "only entries that are right with at least this `PROBABILITY` (default 0.5)")
	flags.BoolVar(&f.all, "all", false, allMeans)

	days := []string{"today", "tomorrow", "yesterday", "+7d", "+30d"}
	for name, choices := range map[string][]string{
		"from": days, "to": days, "date": days, "lang": twical.Languages(), "status": eventStatuses,
	} {
		offerChoices(cmd, name, choices)
	}
	_ = cmd.RegisterFlagCompletionFunc("type", completeType)
}

var eventStatuses = []string{"scheduled", "cancelled", "postponed", "rescheduled"}

func offerChoices(cmd *cobra.Command, flag string, choices []string) {
	// Registering fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func completeType(*cobra.Command, []string, string) (labels []string, _ cobra.ShellCompDirective) {
	for _, t := range eventtype.Shipped().Types() {
		labels = append(labels, t.Label)
	}
	return labels, cobra.ShellCompDirectiveNoFileComp
}

// values returns the flags as the API's parameters.
func (f *filterFlags) values() (url.Values, error) {
	listed, err := readWatchList(f.entityFile)
	if err != nil {
		return nil, fmt.Errorf("--entity-file: %w", err)
	}
	// An empty watch list, as from a shell variable that is not set, would match everything.
	if f.entityFile != "" && len(listed) == 0 {
		return nil, fmt.Errorf("--entity-file: %s holds no name", f.entityFile)
	}
	if f.entities != nil && strings.Trim(strings.Join(f.entities, "")+strings.Join(listed, ""), ", \t\r\n") == "" {
		return nil, usagef("--entity: the watch list is empty")
	}
	values := url.Values{
		"date": {f.date}, "from": {f.from}, "to": {f.to}, "type": f.types, "lang": f.langs, "status": f.statuses,
		"q": f.searches, "entity": append(f.entities, calendar.JoinNames(listed)),
		"min_authors": {f.minAuthors}, "min_confidence": {f.minConfidence},
	}
	if f.all {
		values.Set("min_confidence", cmp.Or(f.minConfidence, "0"))
	}
	return values, nil
}

// asFlagError rewrites an error about an API parameter to name the flag that it came from.
func asFlagError(err error) error {
	bad, ok := errors.AsType[*calendar.ParamError](err)
	if !ok {
		return err
	}
	flag := strings.ReplaceAll(bad.Param, "_", "-")
	if flag == "q" {
		flag = "search"
	}
	return usagef("--%s: %s", flag, bad.Reason)
}
