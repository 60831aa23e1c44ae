// Command types is the Lambda function that learns event types from the counted posts.
// A fit that reaches the time limit is saved, and the next run goes on with it.
package main

import (
	"context"
	"errors"
	"log/slog"

	"twical/functions/internal/host"
	"twical/internal/garbage"
	"twical/shared/twical"
)

func main() {
	garbage.Limit()
	host.Start(func(h *host.Host) (any, error) {
		worker := twical.NewWorker(h.Store(), twical.WorkerOptions{})
		return func(ctx context.Context) (twical.FitResult, error) {
			result, err := worker.FitTypes(ctx, twical.FitOptions{})
			if errors.Is(err, twical.ErrNotMigrated) {
				slog.InfoContext(ctx, "the fit waits for the fold to migrate the store")
				return result, nil
			} else if err == nil {
				slog.InfoContext(ctx, "fitted types", "result", result)
			}
			return result, err
		}, nil
	})
}
