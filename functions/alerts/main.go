// Command alerts is the Lambda function that publishes the changes of each saved filter to the stack's topic.
package main

import (
	"context"
	"errors"
	"time"

	"twical/functions/internal/host"
	"twical/internal/alert/topic"
	"twical/shared/twical"
)

// saveTime is kept back from the time limit, to save the cursors.
const saveTime = 5 * time.Second

func main() {
	host.Start(func(h *host.Host) (any, error) {
		worker := twical.NewWorker(h.Store(), twical.WorkerOptions{AlertTopic: topic.New(h.AWS, h.Text("TWICAL_ALERT_TOPIC")), Now: h.Clock()})
		return func(ctx context.Context) error {
			ctx, cancel := host.EndEarly(ctx, saveTime)
			defer cancel()
			if err := worker.DeliverAlerts(ctx); !errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return err
			}
			return nil // the next run sends the rest
		}, nil
	})
}
