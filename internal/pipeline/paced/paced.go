// Package paced runs the fold of a deployment. To keep the bill low, each run does only a bounded amount of work
// on older posts and distant days.
package paced

import (
	"context"
	"math/bits"
	"time"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/shared/store"
)

// A store with fewer than smallStore counted posts is settled by every run, since that costs little.
const smallStore = 20_000

// Options returns the settings of a deployment's fold. bench/cost prices them.
func Options(partitions, retentionDays, memoryMB int) pipeline.Options {
	return pipeline.Options{
		Partitions: partitions, Retention: time.Duration(retentionDays) * 24 * time.Hour,
		// A new AWS account cannot limit a function's concurrency, so the lease is what keeps slow folds from
		// piling up.
		Lease:       15 * time.Minute,
		SettleEvery: 6 * time.Hour,
		// S3 bills each call, and Lambda bills the time spent waiting for it. So objects are large, and many are
		// cached between runs.
		NodeBytes: 4 << 20, CacheBytes: max(memoryMB*3/5-500, 48) << 20,
		Workers: min(1+memoryMB/2048, 2),
	}
}

// PaceFor returns how much work one run may do on older posts, given the number of posts in the store. The limits
// grow with the store, so that all its posts are reached in time, but are capped so that a run stays short.
func PaceFor(posts int64) pipeline.Pace {
	scale := min(1<<bits.Len64(uint64(posts/20_000_000)), 16)
	return pipeline.Pace{
		BusyPosts: 20_000, TurnEvery: time.Hour, FarEvery: 50 * time.Minute, FarPosts: 2_000_000 * min(scale, 2),
		Lookups: 30 * scale, Purges: 6 * scale * max(scale/4, 1),
	}
}

// Folder is kept between a Lambda function's calls, so that its caches are reused.
type Folder struct {
	store     store.Store
	options   pipeline.Options
	folder    *pipeline.Folder
	fixedPace bool
}

// NewFolder returns a Folder that has read nothing yet. Unless the options have a pace, it follows PaceFor.
func NewFolder(s store.Store, o pipeline.Options) *Folder {
	o.Calendar = published.Open(s.Bucket)
	return &Folder{store: s, options: o, folder: pipeline.NewFolder(s, o), fixedPace: o.Pace != pipeline.Pace{}}
}

// Run folds at the store's pace. It then publishes all other stale days too if it was asked to, if
// the stream has paused, as it does after an archive, or if the store is small.
func (f *Folder) Run(ctx context.Context, settle bool) (pipeline.Report, error) {
	if settle {
		if err := settings.RequestSettle(ctx, f.store.Table); err != nil {
			return pipeline.Report{}, err
		}
	}
	status, err := f.options.Calendar.Status(ctx)
	if err != nil {
		return pipeline.Report{}, err
	}
	if pace := PaceFor(status.Posts); pace != f.options.Pace && !f.fixedPace {
		f.options.Pace = pace
		f.folder = pipeline.NewFolder(f.store, f.options)
	}
	report, err := f.folder.Run(ctx)
	if err != nil || report.Busy || report.Settled || report.Backlog > 0 {
		return report, err
	}
	if !settle && report.Deltas > 0 && status.Posts+int64(report.Posts) >= smallStore {
		return report, nil
	}
	rest, err := f.folder.Settle(ctx)
	if !rest.Busy {
		report.Add(rest.Outcome)
		report.Deltas, report.Days = report.Deltas+rest.Deltas, report.Days+rest.Days
		report.Backlog, report.Stale, report.Settled = rest.Backlog, rest.Stale, rest.Settled
	}
	return report, err
}
