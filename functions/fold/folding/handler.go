// Package folding is the fold function's handler, over any store.
package folding

import (
	"context"
	"log/slog"
	"math/bits"
	"time"

	"twical/functions/internal/host"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/shared/store"
)

// smallStore is the number of counted posts below which settling costs too little to put off.
const smallStore = 20_000

// Options returns the settings of a deployment's fold. bench/cost prices them.
func Options(partitions, retentionDays, memoryMB int) pipeline.Options {
	return pipeline.Options{
		Partitions: partitions, Retention: time.Duration(retentionDays) * 24 * time.Hour,
		// A new account cannot reserve concurrency, so the lease is what keeps slow folds from piling up.
		Lease:       15 * time.Minute,
		SettleEvery: 6 * time.Hour,
		// S3 bills by the call and Lambda for the wait, so objects are large and a warm fold keeps many.
		NodeBytes: 4 << 20, CacheBytes: max(memoryMB*2/3-500, 48) << 20,
	}
}

// PaceFor returns what one run may spend on older posts in a store that has counted so many. The
// allowances grow with the store, so that they get round it, and stop where a run would take too long.
func PaceFor(posts int64) pipeline.Pace {
	scale := min(1<<bits.Len64(uint64(posts/20_000_000)), 16)
	return pipeline.Pace{FarEvery: time.Hour, FarPosts: 150_000 * min(scale, 4), Lookups: 30 * scale, Purges: 6 * scale}
}

// Event is the function's input. The schedule sends an empty one.
type Event struct {
	// Settle asks for every day to be ranked again, at once.
	Settle bool `json:"settle"`
}

// Handler outlives a call, so that a warm function keeps its caches.
type Handler struct {
	store   store.Store
	options pipeline.Options
	folder  *pipeline.Folder
}

// NewHandler returns a Handler that has read nothing yet. It sets the options' pace itself.
func NewHandler(s store.Store, o pipeline.Options) *Handler {
	o.Calendar, o.Pace = published.Open(s.Bucket), pipeline.Pace{}
	return &Handler{store: s, options: o}
}

// Fold answers one call. The alarm for a stale calendar rings when its metrics stop coming.
func (h *Handler) Fold(ctx context.Context, e Event) (pipeline.Report, error) {
	report, err := h.Run(ctx, e)
	switch {
	case err != nil:
	case report.Busy:
		slog.InfoContext(ctx, "another fold is still running")
	default:
		metrics := []host.Metric{host.Count("Backlog", report.Backlog), host.MemoryUsed("FoldMemoryUsed")}
		if report.Posts > 0 { // a metric is billed for each hour in which it has a value
			metrics = append(metrics, host.Count("PostsFolded", report.Posts))
		}
		host.Report(ctx, "folded", metrics, "report", report)
	}
	return report, err
}

// Run folds at the store's pace. It then publishes all other stale days too if it was asked to, if
// the stream has paused, as it does after an archive, or if the store is small.
func (h *Handler) Run(ctx context.Context, e Event) (pipeline.Report, error) {
	if e.Settle {
		if err := settings.RequestSettle(ctx, h.store.Table); err != nil {
			return pipeline.Report{}, err
		}
	}
	status, err := h.options.Calendar.Status(ctx)
	if err != nil {
		return pipeline.Report{}, err
	}
	if pace := PaceFor(status.Posts); pace != h.options.Pace {
		h.options.Pace = pace
		h.folder = pipeline.NewFolder(h.store, h.options)
	}
	report, err := h.folder.Run(ctx)
	if err != nil || report.Busy || report.Settled || report.Backlog > 0 {
		return report, err
	}
	if !e.Settle && report.Deltas > 0 && status.Posts+int64(report.Posts) >= smallStore {
		return report, nil
	}
	rest, err := h.folder.Settle(ctx)
	if !rest.Busy {
		report.Add(rest.Outcome)
		report.Deltas, report.Days = report.Deltas+rest.Deltas, report.Days+rest.Days
		report.Backlog, report.Stale, report.Settled = rest.Backlog, rest.Stale, rest.Settled
	}
	return report, err
}
