// Command alerts is the Lambda function that publishes the changes of each saved filter to the stack's topic.
package main

import (
	"context"
	"errors"
	"time"

	"twical/functions/internal/host"
	"twical/internal/alert"
	"twical/internal/published"
)

// saveTime is kept back from the time limit, to save the cursors.
const saveTime = 5 * time.Second

func main() {
	host.Start(func(h *host.Host) (any, error) {
		s := h.Store()
		alerts := alert.Alerts{
			Table: s.Table, Desk: published.Open(s.Bucket), Topic: alert.NewTopic(h.AWS, h.Text("TWICAL_ALERT_TOPIC")), Now: h.Clock(),
		}
		return func(ctx context.Context) error {
			ctx, cancel := host.EndEarly(ctx, saveTime)
			defer cancel()
			if err := alerts.Deliver(ctx); !errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return err
			}
			return nil // the next run sends the rest
		}, nil
	})
}
