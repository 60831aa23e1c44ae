package pipeline

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/queue"
)

const (
	// A commit rewrites every node of the ledger that it reaches. So a load gathers posts until it has
	// loadBytes, the input pauses, or the first has waited for loadWait.
	loadBytes           = 3 * commitBytes
	loadPause, loadWait = 500 * time.Millisecond, 20 * time.Second

	// A load may be a pipe that never ends, so its posts are published every loadPublishEvery. That is skipped if
	// archivePosts have come since the last time: the input is then an archive, and will end.
	loadPublishEvery = time.Minute
	loadRestFactor   = 20
	archivePosts     = 100_000

	// maxLoadCommits is how often a load tries to commit the same posts before it queues them.
	maxLoadCommits = 2

	// maxLoadWorkers bounds the memory of the settle, in which each worker holds a day.
	maxLoadWorkers = 4
)

// Load stores a bulk load and then settles, on several cores. The function load passes each of its batches to add,
// and they go straight to the ledger, not through the queue. If load fails, the posts that it did add are still
// published. If the context ends, they are stored but not published.
func (f *Folder) Load(ctx context.Context, load func(ctx context.Context, add func(*Batch) error) error) error {
	workers := min(runtime.GOMAXPROCS(0), maxLoadWorkers)
	deltas, gathered := make(chan queue.Delta), make(chan queue.Delta)
	failed := make(chan struct{})
	loading, endLoad := context.WithCancel(ctx)
	defer endLoad()
	var jobs errgroup.Group
	jobs.Go(func() error {
		defer close(gathered)
		// With cores to spare the first commits are smaller, so that a short load is folded while it is read.
		limit := loadBytes / min(workers*workers, 4)
		for d := range deltas {
			select {
			case gathered <- gather(d, deltas, limit):
				limit = min(limit+limit/8, loadBytes)
			case <-failed:
				return nil
			}
		}
		return nil
	})
	jobs.Go(func() error {
		err := f.foldLoad(ctx, gathered, workers)
		if err != nil {
			close(failed)
			endLoad()
		}
		return err
	})
	loadErr := load(loading, func(b *Batch) error {
		select {
		case deltas <- b.take():
			return nil
		case <-failed:
			return context.Canceled
		}
	})
	close(deltas)
	if err := jobs.Wait(); err != nil {
		return err
	}
	_, err := f.runLeased(ctx, Pace{}, func(r *run, ctx context.Context) error {
		r.workers = workers
		return r.settle(ctx)
	})
	return cmp.Or(loadErr, err)
}

// gather merges the following deltas into d, until it has limit bytes or the input pauses or has waited too long.
func gather(d queue.Delta, following <-chan queue.Delta, limit int) queue.Delta {
	due, pause := time.After(loadWait), time.NewTimer(loadPause)
	for bytes := d.Bytes(); bytes < limit; pause.Reset(loadPause) {
		select {
		case next, ok := <-following:
			if !ok {
				return d
			}
			d.Merge(next)
			bytes += next.Bytes()
		case <-pause.C:
			return d
		case <-due:
			return d
		}
	}
	return d
}

func (f *Folder) foldLoad(ctx context.Context, gathered <-chan queue.Delta, workers int) error {
	publish, unpublished := time.NewTimer(loadPublishEvery), 0
	for {
		select {
		case d, ok := <-gathered:
			if !ok {
				return nil
			} else if d.Empty() {
				continue
			}
			// Posts that have been read are stored even after an interruption, since a pipe cannot be read again.
			if err := f.foldOrQueue(context.WithoutCancel(ctx), d); err != nil {
				return err
			}
			unpublished += len(d.Posts)
		case <-publish.C:
			start := time.Now()
			if unpublished < archivePosts {
				_, err := f.run(ctx, LivePace, func(r *run, ctx context.Context) error {
					r.loading, r.workers = true, workers
					return r.foldAndPublish(ctx)
				})
				if err != nil && ctx.Err() == nil {
					return err
				}
			}
			unpublished = 0
			publish.Reset(max(loadPublishEvery, loadRestFactor*time.Since(start)))
		}
	}
}

// foldOrQueue commits a delta to the ledger. A large commit can lose every race against the small ones of a
// process that follows a feed. So a delta that keeps losing goes to the queue, and that process folds it.
func (f *Folder) foldOrQueue(ctx context.Context, d queue.Delta) error {
	tries := 0
	_, err := f.run(ctx, Pace{}, func(r *run, ctx context.Context) error {
		if tries++; tries > maxLoadCommits {
			return queue.Put(ctx, r.store, d, r.settings.Partitions)
		}
		if err := r.applyBlocks(ctx); err != nil {
			return err
		}
		return r.update(ctx, func(u *ledger.Update) error { return u.Fold(ctx, d, nil) })
	})
	return err
}
