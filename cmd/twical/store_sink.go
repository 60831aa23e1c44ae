package main

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"twical/internal/nlp"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/post"
	"twical/shared/store"
)

// storeSink tags posts into a store, and has the jobs that put them on its calendar.
type storeSink struct {
	folder    *pipeline.Folder
	scheduler *pipeline.Scheduler // woken by add, and run by keepFresh
	ingester  *pipeline.Ingester
	cursors   settings.Cursors
	taggers   sync.Pool
}

func newStoreSink(s store.Store, flags *taggerFlags) (*storeSink, error) {
	options, err := flags.options()
	if err != nil {
		return nil, err
	}
	models, err := flags.load()
	if err != nil {
		return nil, err
	}
	folder, err := newFolder(s, flags.models)
	if err != nil {
		return nil, err
	}
	sink := &storeSink{
		folder: folder, scheduler: pipeline.NewScheduler(folder),
		ingester: pipeline.NewIngester(s.Table, 0), cursors: settings.Cursors{Table: s.Table},
	}
	sink.ingester.Models = models.Versions()
	sink.taggers.New = func() any { return models.NewTagger(options) }
	return sink, nil
}

// add returns once the posts are durable. skipped is the bad records that came with them.
// Any goroutine may call it.
func (s *storeSink) add(ctx context.Context, posts []post.Post, skipped int) (pipeline.Tally, error) {
	batch, tagger := s.ingester.NewBatch(), s.taggers.Get().(*nlp.Tagger)
	tally := batch.AddPosts(posts, tagger.TagDated)
	s.taggers.Put(tagger)
	batch.Skip(skipped)
	defer s.scheduler.Wake()
	return tally, batch.Commit(ctx)
}

func (in *postInput) addTally(t pipeline.Tally) {
	in.addTagged(t.Dated, t.Unsupported)
	in.addRefused(t.Refused)
}

// addFiles reads files on every core. Their posts are on the calendar when it returns.
func (s *storeSink) addFiles(ctx context.Context, in *postInput) error {
	newWorker := func() func([]post.Post) (*pipeline.Batch, error) {
		tagger := s.taggers.Get().(*nlp.Tagger)
		return func(posts []post.Post) (*pipeline.Batch, error) {
			batch := s.ingester.NewBatch()
			in.addTally(batch.AddPosts(posts, tagger.TagDated))
			return batch, nil
		}
	}
	return s.folder.Load(ctx, func(ctx context.Context) error {
		// Committing in input order keeps out the posts after a bad record, under --strict.
		err := readPosts(ctx, in, newWorker, func(batch *pipeline.Batch) error { return batch.Commit(ctx) })
		if err == nil {
			_, err = s.add(ctx, nil, in.summary.Skipped)
		}
		return err
	})
}

// keepFresh folds and publishes while work adds posts. It then settles, even after Ctrl-C, so that
// what was acknowledged is on the calendar that `twical events` reads.
func (s *storeSink) keepFresh(cmd *cobra.Command, work func(context.Context) error) error {
	ctx, stop := context.WithCancel(cmd.Context())
	var jobs sync.WaitGroup
	jobs.Go(func() { s.scheduler.Run(ctx, func(err error) { cmd.PrintErrln("twical:", err) }) })
	err := work(ctx)
	stop()
	jobs.Wait()
	return errors.Join(err, s.settleAtExit(ctx))
}

// errUnsettled is a failure that comes after Ctrl-C, but not from it.
var errUnsettled = errors.New("the calendar may lack the last posts stored, until the next ingest or serve")

// settleAtExit puts what is stored on the calendar, even if ctx has ended.
func (s *storeSink) settleAtExit(ctx context.Context) error {
	if _, err := s.folder.Settle(context.WithoutCancel(ctx)); err != nil {
		return fmt.Errorf("%w: %w", errUnsettled, err)
	}
	return nil
}

// follow collects a feed until it ends or ctx does. Call it within keepFresh.
func (s *storeSink) follow(ctx context.Context, feed *liveFeed) error {
	err := feed.collect(ctx, s.cursors, func(ctx context.Context, posts []post.Post) error {
		tally, err := s.add(ctx, posts, 0)
		if err == nil {
			feed.addTally(tally)
		}
		return err
	})
	_, skipErr := s.add(context.WithoutCancel(ctx), nil, feed.summary.Skipped)
	return errors.Join(err, skipErr)
}
