// Command fold is the Lambda function that folds the waiting posts into the counts and publishes the calendar.
package main

import (
	"context"
	"log/slog"
	"time"

	"github.com/aws/aws-lambda-go/lambdacontext"

	"twical/functions/internal/host"
	"twical/internal/garbage"
	"twical/shared/twical"
)

// releaseTime lets a fold that ran out of time give up its lease and say why it stopped.
const releaseTime = 5 * time.Second

// event is the function's input. The schedule sends an empty one.
type event struct {
	// Settle asks for every day to be ranked again, at once.
	Settle bool `json:"settle"`
}

func main() {
	garbage.LimitTo(lambdacontext.MemoryLimitInMB)
	host.Start(func(h *host.Host) (any, error) {
		worker := twical.NewWorker(h.Store(), twical.WorkerOptions{
			Partitions: h.Int("TWICAL_PARTITIONS"), RetentionDays: h.Int("TWICAL_RETENTION_DAYS"), MemoryMB: lambdacontext.MemoryLimitInMB,
		})
		return func(ctx context.Context, e event) (twical.FoldReport, error) {
			ctx, cancel := host.EndEarly(ctx, releaseTime)
			defer cancel()
			report, err := worker.Fold(ctx, e.Settle)
			if err == nil {
				logFold(ctx, report)
			}
			return report, err
		}, nil
	})
}

// logFold writes the fold's metrics. The alarm for a stale calendar rings when they stop coming.
func logFold(ctx context.Context, report twical.FoldReport) {
	if report.Busy {
		slog.InfoContext(ctx, "another fold is still running")
		return
	}
	metrics := []host.Metric{host.Count("Backlog", report.Backlog), host.MemoryUsed("FoldMemoryUsed")}
	if report.Posts > 0 { // a metric is billed for each hour in which it has a value
		metrics = append(metrics, host.Count("PostsFolded", report.Posts))
	}
	host.Report(ctx, "folded", metrics, "report", report)
}
