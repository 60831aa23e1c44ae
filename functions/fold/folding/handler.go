// Package folding is the fold function's handler, over any store.
package folding

import (
	"context"
	"time"

	"twical/functions/internal/host"
	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/store"
)

// Event is the schedule's input.
type Event struct {
	// Partition is the one to fold. Without it, this function folds them all.
	Partition *int `json:"partition"`
	// Settle asks for every day to be ranked again.
	Settle bool `json:"settle"`
}

// Handler outlives a call, so that a warm function keeps its counts in memory.
type Handler struct {
	table      store.Table
	folder     *pipeline.Folder
	partitions int
}

// NewHandler returns a Handler that has read nothing yet. The options must give the partition count.
func NewHandler(s store.Store, o pipeline.Options) Handler {
	return Handler{s.Table, pipeline.NewFolder(s, o), o.Partitions}
}

// Fold answers one call of the schedule.
func (h Handler) Fold(ctx context.Context, e Event) (report pipeline.Report, err error) {
	var own []int
	for number := range h.partitions {
		own = append(own, number)
	}
	if e.Partition != nil && *e.Partition != 0 {
		return report, nil // one fold reads every partition
	}
	if e.Settle {
		if err := settings.RequestSettle(ctx, h.table); err != nil {
			return report, err
		}
	}
	started := time.Now()
	if report, err = h.folder.Run(ctx); err != nil {
		return report, err
	}
	if report.Backlog == 0 {
		if err := markCaughtUp(ctx, h.table, own, started); err != nil {
			return report, err
		}
	}
	metrics := []host.Metric{
		host.Count("PostsFolded", report.Posts), host.Count("Backlog", report.Backlog), host.MemoryUsed("FoldMemoryUsed"),
	}
	// Only partition 0 publishes, so the age goes missing, and alarms, if that one stops.
	if own[0] == 0 {
		since, known, err := allCaughtUp(ctx, h.table, h.partitions)
		if err != nil {
			return report, err
		}
		if known {
			metrics = append(metrics, host.Metric{Name: "CalendarAge", Value: time.Since(since).Seconds(), Unit: "Seconds"})
		}
	}
	host.Report(ctx, "folded", metrics, "partitions", own, "report", report)
	return report, nil
}
