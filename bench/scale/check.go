//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"twical/internal/entry"
	"twical/internal/eventtype"
	"twical/internal/input"
	"twical/internal/mention"
	"twical/internal/nlp"
	"twical/internal/oneshot"
	"twical/internal/pipeline/desk"
	"twical/internal/rank"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/sqlite"
)

// checkStore fails unless a store holds what one pass in memory makes of a file: the same count, and
// the same entries with the same scores and evidence. Ids and history depend on the order of the posts, and are left out.
func checkStore(ctx context.Context, dir, posts string) error {
	builder := oneshot.New()
	newWorker := func() func([]post.Post) (*mention.Batch, error) {
		tagger := nlp.Shipped().NewTagger(nlp.Options{})
		return func(posts []post.Post) (*mention.Batch, error) {
			return oneshot.NewBatch(posts, tagger.TagAllDated), nil
		}
	}
	_, err := input.Read(ctx, []input.File{{Name: posts}}, input.Options{Strict: true}, newWorker,
		func(batch *mention.Batch) error { return builder.Count(batch) })
	if err != nil {
		return err
	}
	details := builder.Rank(builder.Days(), rank.Options{Types: eventtype.Shipped()})
	want, err := contents(ctx, calendar.NewMemory(details, nil, builder.Status()))
	if err != nil {
		return err
	}
	db, err := sqlite.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer db.Close()
	got, err := contents(ctx, desk.Open(db.Store()))
	if err != nil {
		return err
	}
	if got.counts != want.counts {
		return fmt.Errorf("the store has %s, but one pass in memory has %s", got.counts, want.counts)
	}
	if !bytes.Equal(got.entries, want.entries) {
		return errors.New("the store's entries differ from those of one pass in memory")
	}
	fmt.Printf("The store has %s, the same as one pass in memory.\n", got.counts)
	return nil
}

type calendarContents struct {
	counts  string
	entries []byte // as JSON
}

func contents(ctx context.Context, r calendar.Reader) (c calendarContents, err error) {
	status, err := r.Status(ctx)
	if err != nil {
		return c, err
	}
	if status.FirstDay == nil {
		return c, errors.New("the calendar is empty")
	}
	all, err := r.Events(ctx, calendar.Query{From: *status.FirstDay, To: *status.LastDay})
	if err != nil {
		return c, err
	}
	entry.ClearHistory(all)
	c.counts = fmt.Sprintf("%s posts counted, %d skipped and %s entries", whole(int(status.Posts)), status.Skipped, whole(all.Len()))
	c.entries, err = json.Marshal(all)
	return c, err
}
