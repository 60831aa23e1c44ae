// Package folding is the fold function's handler, over any store.
package folding

import (
	"context"
	"log/slog"
	"time"

	"twical/functions/internal/host"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/settings"
	"twical/shared/calendar"
	"twical/shared/store"
)

// smallStore is the number of counted posts below which settling costs too little to put off.
const smallStore = 20_000

// Options returns the settings of a deployment's fold. bench/cost prices them.
func Options(partitions, retentionDays int) pipeline.Options {
	return pipeline.Options{
		Partitions: partitions, Retention: time.Duration(retentionDays) * 24 * time.Hour,
		// A new account cannot reserve concurrency, so the lease is what keeps slow folds from piling up.
		Lease:       15 * time.Minute,
		SettleEvery: 6 * time.Hour,
		Pace:        pipeline.Pace{FarEvery: time.Hour, FarPosts: 150_000, Lookups: 200, Purges: 4},
	}
}

// Event is the function's input. The schedule sends an empty one.
type Event struct {
	// Settle asks for every day to be ranked again, at once.
	Settle bool `json:"settle"`
}

// Handler outlives a call, so that a warm function keeps its caches.
type Handler struct {
	table    store.Table
	folder   *pipeline.Folder
	calendar calendar.Reader
}

// NewHandler returns a Handler that has read nothing yet.
func NewHandler(s store.Store, o pipeline.Options) Handler {
	o.Calendar = desk.Open(s)
	o.Calendar.Backlog = nil // the fold knows it, and counting is paid for
	return Handler{s.Table, pipeline.NewFolder(s, o), o.Calendar}
}

// Fold answers one call. The alarm for a stale calendar rings when its metrics stop coming.
func (h Handler) Fold(ctx context.Context, e Event) (pipeline.Report, error) {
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

// Run folds at the options' pace. It then publishes all other stale days too if it was asked to, if
// the stream has paused, as it does after an archive, or if the store is small.
func (h Handler) Run(ctx context.Context, e Event) (pipeline.Report, error) {
	if e.Settle {
		if err := settings.RequestSettle(ctx, h.table); err != nil {
			return pipeline.Report{}, err
		}
	}
	report, err := h.folder.Run(ctx)
	if err != nil || report.Busy || report.Settled || report.Backlog > 0 {
		return report, err
	}
	if !e.Settle && report.Deltas > 0 {
		if status, err := h.calendar.Status(ctx); err != nil || status.Posts >= smallStore {
			return report, err
		}
	}
	rest, err := h.folder.Settle(ctx)
	if !rest.Busy {
		report.Add(rest.Outcome)
		report.Deltas, report.Days = report.Deltas+rest.Deltas, report.Days+rest.Days
		report.Backlog, report.Stale, report.Settled = rest.Backlog, rest.Stale, rest.Settled
	}
	return report, err
}
