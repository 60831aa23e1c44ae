// Package types fits the shipped model of event types on the reference data, and writes its card.
package types

import (
	"context"
	"fmt"

	"twical/internal/eventtype"
	"twical/internal/nlp"
	"twical/internal/train/card"
	"twical/internal/train/job"
)

// Train fits types on what the job's taggers find in unlabelled posts.
func Train(ctx context.Context, j *job.Job) error {
	j.Step("types: tagging posts")
	taggers, err := nlp.Load(j.Out)
	if err != nil {
		return err
	}
	posts, err := readPosts(j.Data, j.HeldOut)
	if err != nil {
		return err
	}
	sample, err := observe(ctx, posts, taggers)
	if err != nil {
		return err
	}
	j.Step("types: sampling")
	fit, err := eventtype.NewFit(sample, eventtype.Options{Seed: j.Seed})
	if err != nil {
		return err
	}
	if err := fit.Run(ctx); err != nil {
		return err
	}

	model := fit.Model()
	about := card.Card{Title: "Event types", Seed: j.Seed, About: fmt.Sprintf(
		"Version `%s`: LinkLDA with %d types a language and %d sweeps, on unlabelled posts. It holds counts by\n"+
			"hashed phrase, entity and word, and each type's top phrases and entities. Accuracy is in `docs/types.md`.",
		model.Version(), eventtype.DefaultTypes, eventtype.DefaultSweeps)}
	for i, s := range sources {
		about.Sets = append(about.Sets, card.Set{Name: s.name, Size: len(posts[i]), Credit: s.credit, Licence: s.licence})
	}
	for _, lang := range model.Languages() {
		named := card.Score{Measure: "Share of " + lang + " tokens in types other than Other"}
		for _, t := range model.Learned(lang) {
			if t.Label != eventtype.Other {
				named.Value += t.Share
			}
		}
		about.Scores = append(about.Scores, named)
	}
	file, err := model.MarshalBinary()
	if err != nil {
		return err
	}
	return about.Write(j.Out, eventtype.FileName, file)
}
