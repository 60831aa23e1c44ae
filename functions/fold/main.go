// Command fold is the Lambda function that folds deltas into the counts and publishes the calendar.
package main

import (
	"time"

	"twical/functions/fold/folding"
	"twical/functions/internal/host"
	"twical/internal/garbage"
	"twical/internal/pipeline"
)

func main() {
	garbage.Limit()
	host.Start(func(h *host.Host) (any, error) {
		retention := time.Duration(h.Int("TWICAL_RETENTION_DAYS")) * 24 * time.Hour
		return folding.NewHandler(h.Store(), pipeline.Options{Partitions: h.Int("TWICAL_PARTITIONS"), Retention: retention}).Fold, nil
	})
}
