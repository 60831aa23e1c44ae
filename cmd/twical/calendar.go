package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/nlp"
	"twical/internal/oneshot"
	"twical/internal/pipeline/settings"
	"twical/internal/rank"
	"twical/shared/calendar"
	"twical/shared/post"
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
	var f calendarFlags
	cmd := &cobra.Command{
		Use:   "calendar [FILE...]",
		Short: "Print the calendar of some posts, storing nothing",
		Long: `Read posts and print their calendar: each day's most significant events, with
entity, event phrase and type. Nothing is stored.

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

func (f *calendarFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.query.check(); err != nil {
		return err
	}
	newTagger, err := f.tagger.open()
	if err != nil {
		return err
	}
	var options rank.Options
	if options.Hidden, err = f.hidden(); err != nil {
		return err
	}
	if options.Types, err = eventtype.Load(f.tagger.models); err != nil {
		return err
	}
	in, err := f.input.openOrSample(cmd, args, f.sample)
	if err != nil {
		return err
	}
	builder, err := countPosts(cmd.Context(), in, newTagger)
	if err != nil {
		return err
	}
	details := builder.Rank(f.daysAskedFor(builder), options)
	if len(details) == 0 { // so that the user is told which days have entries
		details = builder.Rank(builder.Days(), options)
	}
	if err := f.query.print(cmd, calendar.NewMemory(details, nil, builder.Status())); err != nil {
		return err
	}
	return in.finish()
}

func (f *calendarFlags) daysAskedFor(builder *oneshot.Builder) []count.Day {
	q := f.query.query(builder.Status())
	return slices.DeleteFunc(builder.Days(), func(d count.Day) bool { return d.Date < q.From || d.Date > q.To })
}

// hidden returns the test for entities that the flags hide.
func (f *calendarFlags) hidden() (func(entityKey string) bool, error) {
	names, err := entityNames(f.hide, f.hideFile)
	if err != nil {
		return nil, fmt.Errorf("--hide-file: %w", err)
	}
	var chosen settings.Settings
	if err := chosen.Hide(names...); err != nil {
		return nil, fmt.Errorf("cannot hide: %w", err)
	}
	return chosen.Hides(), nil
}

// countPosts tags the input on every core and counts it.
func countPosts(ctx context.Context, in *postInput, newTagger func() *nlp.Tagger) (*oneshot.Builder, error) {
	builder := oneshot.New()
	newWorker := func() func([]post.Post) (*oneshot.Batch, error) {
		tagger := newTagger()
		return func(posts []post.Post) (*oneshot.Batch, error) {
			batch := oneshot.NewBatch(posts, tagger.TagDated)
			in.addTagged(batch.Dated, batch.Unsupported)
			return batch, nil
		}
	}
	return builder, readPosts(ctx, in, newWorker, func(batch *oneshot.Batch) error {
		builder.Count(batch)
		return nil
	})
}
