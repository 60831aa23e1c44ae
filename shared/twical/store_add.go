package twical

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"twical/internal/input"
	"twical/internal/mention"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/source"
)

// Add tags an input on every core and stores it. Its posts are on the calendar when Add returns.
// A post counts once however often it is added, so after a failure just add the input again.
func (s *Store) Add(ctx context.Context, in Input) (Summary, error) {
	return s.load(ctx, in, s.ingester.NewBatch)
}

// Replace is like Add, but each post takes the place of the reading that the store has of it. It corrects
// a load that was made with the wrong zone or with older models.
func (s *Store) Replace(ctx context.Context, in Input) (Summary, error) {
	started := time.Now()
	return s.load(ctx, in, func() *pipeline.Batch { return s.ingester.NewReplacingBatch(started) })
}

func (s *Store) load(ctx context.Context, in Input, newBatch func() *pipeline.Batch) (summary Summary, err error) {
	if s.deployed {
		return s.queue(ctx, in, newBatch)
	}
	before := s.folder.Total()
	spare := sync.Pool{New: func() any { return newBatch() }}
	spareBatch := func() *pipeline.Batch { return spare.Get().(*pipeline.Batch) }
	err = s.folder.Load(ctx, func(ctx context.Context, add func(*pipeline.Batch) error) (err error) {
		summary.ReadSummary, err = s.read(ctx, in, spareBatch, func(batch *pipeline.Batch) error {
			defer spare.Put(batch)
			summary.addTally(batch.Tally())
			return add(batch)
		})
		if err != nil {
			return err
		}
		skipped := s.ingester.NewBatch()
		skipped.Skip(summary.Skipped)
		return add(skipped)
	})
	summary.addOutcome(before, s.folder.Total())
	return summary, err
}

// addOutcome notes what the store's folds have done between two of their totals.
func (s *Summary) addOutcome(before, after pipeline.Outcome) {
	s.Duplicates, s.Reread = after.Duplicates-before.Duplicates, after.Reread-before.Reread
	s.Replaced, s.TakenBack = after.Replaced-before.Replaced, after.TakenBack-before.TakenBack
	s.UnmatchedDeletes, s.Barred = after.UnmatchedDeletes-before.UnmatchedDeletes, after.Refused-before.Refused
}

// Queue is like Add, but returns as soon as the posts are durable. They reach the calendar through
// KeepFresh or the next Settle, which is cheaper for many small inputs.
func (s *Store) Queue(ctx context.Context, in Input) (Summary, error) {
	return s.queue(ctx, in, s.ingester.NewBatch)
}

// read tags an input on every core. It passes the batches on in input order, which keeps out the posts
// after a bad record when reading is strict.
func (s *Store) read(ctx context.Context, in Input, newBatch func() *pipeline.Batch, use func(*pipeline.Batch) error) (ReadSummary, error) {
	newWorker := func() func([]Post) (*pipeline.Batch, error) {
		return func(posts []Post) (*pipeline.Batch, error) {
			batch := newBatch()
			return batch, s.tagInto(batch, posts)
		}
	}
	return input.Read(ctx, in.Files, in.ReadOptions, newWorker, use)
}

func (s *Store) queue(ctx context.Context, in Input, newBatch func() *pipeline.Batch) (summary Summary, err error) {
	batches := make(chan *pipeline.Batch)
	commits, reading := errgroup.WithContext(ctx)
	commits.Go(func() error { return s.commitAll(ctx, batches, &summary) })
	var serial uint64
	summary.ReadSummary, err = s.read(reading, in, newBatch, func(batch *pipeline.Batch) error {
		batch.Serial, serial = serial, serial+1
		select {
		case batches <- batch:
			return nil
		case <-reading.Done():
			return reading.Err()
		}
	})
	close(batches)
	if err = cmp.Or(commits.Wait(), err); err == nil {
		err = s.noteSkipped(ctx, summary.Skipped)
	}
	return summary, err
}

// commitGrace is how long after an interruption the posts that were already read may still be stored.
const commitGrace = 2 * time.Second

// commitAll commits batches, several at a time, until their channel is closed.
func (s *Store) commitAll(ctx context.Context, batches <-chan *pipeline.Batch, summary *Summary) error {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(commitGrace, cancel) })()
	for batch := range batches {
		batch.Gather(batches)
		if err := s.commit(lasting, batch, summary); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) tagInto(batch *pipeline.Batch, posts []Post) error {
	if s.tagger == nil {
		return errors.New("a Worker needs a Tagger to add posts")
	}
	tagger := s.tagger.borrow()
	defer s.tagger.idle.Put(tagger)
	batch.AddPosts(posts, tagger.TagAllDated)
	return nil
}

func (s *Store) commit(ctx context.Context, batch *pipeline.Batch, summary *Summary) error {
	defer s.scheduler.Wake()
	t := batch.Tally()
	if err := batch.Commit(ctx); err != nil {
		return err
	}
	summary.addTally(t)
	return nil
}

func (s *Summary) addTally(t mention.Tally) {
	s.Dated += t.Dated
	s.Unsupported += t.Unsupported
	s.Refused += t.Future + t.Oversized
}

// noteSkipped adds bad records to the count that the calendar's status shows.
func (s *Store) noteSkipped(ctx context.Context, records int) error {
	batch := s.NewBatch()
	batch.Skip(records)
	return batch.Commit(ctx)
}

// Follow queues the posts of a live feed until the feed or ctx ends, and keeps the feed's cursor in
// the store, so that the next call goes on from there. Call it within KeepFresh.
func (s *Store) Follow(ctx context.Context, feed source.Source, o source.Options) (summary Summary, err error) {
	o.Summary = &summary.ReadSummary
	before := s.folder.Total()
	err = source.Collect(ctx, feed, s.Cursors(), func(ctx context.Context, posts []Post) error {
		batch := s.ingester.NewBatch()
		if err := s.tagInto(batch, posts); err != nil {
			return err
		}
		return s.commit(ctx, batch, &summary)
	}, o)
	ctx = context.WithoutCancel(ctx)
	if err = errors.Join(err, s.noteSkipped(ctx, summary.Skipped)); !s.deployed {
		_, _ = s.folder.Fold(ctx) // for the summary; KeepFresh's settle tries again, and tells of a failure
		summary.addOutcome(before, s.folder.Total())
	}
	return summary, err
}

// Cursors returns where the store remembers how far each live feed has been read.
func (s *Store) Cursors() source.Cursors { return settings.Cursors{Table: s.storage.Table} }

// ErrUnsettled is the error of KeepFresh when its last settle fails. No post is lost.
var ErrUnsettled = errors.New("the calendar may lack the last posts stored, until the next ingest or serve")

// KeepFresh runs work, and meanwhile puts queued posts on the calendar as they come, those of other
// processes too, and delivers alerts. A failure in the background goes to failed, one at a time, and is
// tried again. When work returns, KeepFresh settles the calendar, even if ctx has ended.
func (s *Store) KeepFresh(ctx context.Context, failed func(error), work func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	var jobs sync.WaitGroup
	var telling sync.Mutex
	tell := func(err error) {
		telling.Lock()
		defer telling.Unlock()
		failed(err)
	}
	if !s.deployed {
		jobs.Go(func() { s.scheduler.Run(ctx, tell) })
		jobs.Go(func() { s.alerts.Run(ctx, tell) })
	}
	err := work(ctx)
	stop()
	jobs.Wait()
	if failure := s.Settle(context.WithoutCancel(ctx)); failure != nil {
		return errors.Join(err, fmt.Errorf("%w: %w", ErrUnsettled, failure))
	}
	return err
}
