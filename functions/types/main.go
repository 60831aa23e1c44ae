// Command types is the Lambda function that learns event types from the counted posts.
// A fit that reaches the time limit is saved, and the next run goes on with it.
package main

import (
	"context"
	"log/slog"

	"twical/functions/internal/host"
	"twical/internal/garbage"
	"twical/internal/pipeline"
)

func main() {
	garbage.Limit()
	host.Start(func(h *host.Host) (any, error) {
		s := h.Store()
		return func(ctx context.Context) (pipeline.FitResult, error) {
			result, err := pipeline.FitTypes(ctx, s, pipeline.FitOptions{})
			if err == nil {
				slog.InfoContext(ctx, "fitted types", "result", result)
			}
			return result, err
		}, nil
	})
}
