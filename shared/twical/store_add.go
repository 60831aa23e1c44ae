package twical

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/source"
)

// Add tags an input on every core and stores it. Its posts are on the calendar when Add returns.
// A post counts once however often it is added, so after a failure just add the input again.
func (s *Store) Add(ctx context.Context, in Input) (summary Summary, err error) {
	if s.deployed {
		return s.Queue(ctx, in)
	}
	err = s.folder.Load(ctx, func(ctx context.Context) (err error) {
		summary, err = s.Queue(ctx, in)
		return err
	})
	return summary, err
}

// Queue is Add, but returns as soon as the posts are durable. They reach the calendar through
// KeepFresh or the next Settle, which is cheaper for many small inputs.
func (s *Store) Queue(ctx context.Context, in Input) (summary Summary, err error) {
	type tagged struct {
		*pipeline.Batch
		pipeline.Tally
	}
	newWorker := func() func([]Post) (tagged, error) {
		return func(posts []Post) (tagged, error) {
			batch, tally := s.tagBatch(posts)
			return tagged{batch, tally}, nil
		}
	}
	// Committing in input order keeps out the posts after a bad record, when reading is strict.
	summary.ReadSummary, err = readInput(ctx, in, newWorker, func(t tagged) error {
		return s.commit(ctx, t.Batch, t.Tally, &summary)
	})
	if err == nil {
		err = s.noteSkipped(ctx, summary.Skipped)
	}
	return summary, err
}

func (s *Store) tagBatch(posts []Post) (*pipeline.Batch, pipeline.Tally) {
	batch, tagger := s.ingester.NewBatch(), s.tagger.borrow()
	defer s.tagger.idle.Put(tagger)
	return batch, batch.AddPosts(posts, tagger.TagDated)
}

func (s *Store) commit(ctx context.Context, batch *pipeline.Batch, t pipeline.Tally, summary *Summary) error {
	defer s.scheduler.Wake()
	if err := batch.Commit(ctx); err != nil {
		return err
	}
	summary.Dated += t.Dated
	summary.Unsupported += t.Unsupported
	summary.Refused += t.Refused
	return nil
}

// noteSkipped adds bad records to the count that the calendar's status shows.
func (s *Store) noteSkipped(ctx context.Context, records int) error {
	batch := s.ingester.NewBatch()
	batch.Skip(records)
	return s.commit(ctx, batch, pipeline.Tally{}, new(Summary))
}

// Follow queues the posts of a live feed until the feed or ctx ends, and keeps the feed's cursor in
// the store, so that the next call goes on from there. Call it within KeepFresh.
func (s *Store) Follow(ctx context.Context, feed source.Source, o source.Options) (summary Summary, err error) {
	o.Summary = &summary.ReadSummary
	err = source.Collect(ctx, feed, settings.Cursors{Table: s.storage.Table}, func(ctx context.Context, posts []Post) error {
		batch, tally := s.tagBatch(posts)
		return s.commit(ctx, batch, tally, &summary)
	}, o)
	return summary, errors.Join(err, s.noteSkipped(context.WithoutCancel(ctx), summary.Skipped))
}

// ErrUnsettled is the error of KeepFresh when its last settle fails. No post is lost.
var ErrUnsettled = errors.New("the calendar may lack the last posts stored, until the next ingest or serve")

// KeepFresh runs work, and meanwhile puts queued posts on the calendar as they come, those of other
// processes too. A failure in the background goes to failed, and is tried again. When work returns,
// KeepFresh settles the calendar, even if ctx has ended.
func (s *Store) KeepFresh(ctx context.Context, failed func(error), work func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	var jobs sync.WaitGroup
	if !s.deployed {
		jobs.Go(func() { s.scheduler.Run(ctx, failed) })
	}
	err := work(ctx)
	stop()
	jobs.Wait()
	if failure := s.Settle(context.WithoutCancel(ctx)); failure != nil {
		return errors.Join(err, fmt.Errorf("%w: %w", ErrUnsettled, failure))
	}
	return err
}
