// Command collect is the optional Lambda function that copies Bluesky's feed into the stream.
// It runs each minute, and catches up from its cursor on what it missed between runs.
package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"time"

	"twical/functions/internal/host"
	"twical/internal/kinesis"
	"twical/shared/source"
	"twical/shared/source/bluesky"
	"twical/shared/twical"
)

// lastFlush is the time that source.Collect may take after its context ends, and a little more.
const lastFlush = 12 * time.Second

func main() {
	host.Start(func(h *host.Host) (any, error) {
		match, err := twical.NewMatcher(strings.FieldsFunc(os.Getenv("TWICAL_MATCH"), func(r rune) bool { return r == ',' }))
		feed := bluesky.New(os.Getenv("TWICAL_BLUESKY_URL"))
		cursors := twical.NewWorker(h.Store(), twical.WorkerOptions{}).Cursors()
		producer := kinesis.NewProducer(h.AWS, h.Text("TWICAL_STREAM"))
		producer.Aggregate = true // catching up would pass a shard's 1,000 records a second

		return func(ctx context.Context) error {
			ctx, cancel := host.EndEarly(ctx, lastFlush)
			defer cancel()
			var summary twical.ReadSummary
			err := source.Collect(ctx, feed, cursors, producer.Send, source.Options{
				Match: match, Summary: &summary, Log: func(message string) { slog.WarnContext(ctx, message) },
			})
			if errors.Is(err, twical.ErrNotMigrated) {
				slog.InfoContext(ctx, "the cursor waits for the fold to migrate the store")
				return nil
			}
			slog.InfoContext(ctx, "collected", "posts", summary.Posts, "deletes", summary.Deletes, "unmatched", summary.Unmatched)
			return err
		}, err
	})
}
