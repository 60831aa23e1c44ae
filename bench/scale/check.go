//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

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
// the same entries with the same scores and evidence.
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
	fmt.Printf("One pass in memory counts %s, and makes %s entries.\n", whole(int(builder.Status().Posts)), whole(len(details)))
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
	if !bytes.Equal(got, want) {
		return errors.New("the store's count or calendar differs")
	}
	fmt.Println("The store's count and calendar are the same, byte for byte.")
	return nil
}

func contents(ctx context.Context, r calendar.Reader) ([]byte, error) {
	status, err := r.Status(ctx)
	if err != nil {
		return nil, err
	}
	if status.FirstDay == nil {
		return nil, errors.New("the calendar is empty")
	}
	all, err := r.Events(ctx, calendar.Query{From: *status.FirstDay, To: *status.LastDay})
	if err != nil {
		return nil, err
	}
	return json.Marshal([]any{status.Posts, status.Skipped, all})
}
