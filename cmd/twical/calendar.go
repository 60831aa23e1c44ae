package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"twical/shared/calendar"
	"twical/shared/twical"
)

type calendarFlags struct {
	input    inputFlags
	tagger   taggerFlags
	query    queryFlags
	sample   bool
	hide     []string
	hideFile string
}

func calendarCommand() *cobra.Command {
	f := calendarFlags{query: queryFlags{ranksOnDemand: true}}
	cmd := &cobra.Command{
		Use:   "calendar [FILE...]",
		Short: "Print the calendar of some posts, storing nothing",
		Long: `Read posts and print their calendar: each day's most significant events.
Nothing is stored. For the calendar of a store, use 'twical events'.

FILE may be a folder or a compressed file. With none, or -, posts come from standard
input. Without dates, the calendar shows the days around the newest post.`,
		Example: `  twical calendar --sample
  twical calendar posts.jsonl.gz --from 2026-03-01 --to 2026-03-31 --top 3
  twical calendar exports/ --all --type Concert,Sports --format ics > events.ics`,
		RunE: f.run,
	}
	f.input.register(cmd)
	f.tagger.register(cmd)
	f.query.register(cmd)
	cmd.Flags().BoolVar(&f.sample, "sample", false, "read the bundled sample of invented posts")
	cmd.Flags().StringArrayVar(&f.hide, "hide", nil, "leave out the entity `NAME`, however it is spelled (repeatable)")
	cmd.Flags().StringVar(&f.hideFile, "hide-file", "", "leave out the entities in `FILE`, one a line")
	return cmd
}

func (f *calendarFlags) run(cmd *cobra.Command, args []string) (err error) {
	if err := f.query.check(); err != nil {
		return err
	}
	options := twical.BuildOptions{Days: func(status calendar.Status) (from, to twical.Day) {
		q := f.query.query(status)
		return q.From, q.To
	}}
	if options.Options, err = f.tagger.options(); err != nil {
		return err
	}
	if options.Hide, err = entityNames(f.hide, f.hideFile); err != nil {
		return fmt.Errorf("--hide-file: %w", err)
	}
	in, err := f.input.openOrSample(cmd, args, f.sample)
	if err != nil {
		return err
	}
	built, summary, err := twical.Build(cmd.Context(), in.input(), options)
	if err := in.record(summary, err); err != nil {
		return err
	}
	if err := f.query.print(cmd, built); err != nil {
		return err
	}
	return in.finish()
}
