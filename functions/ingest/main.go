// Command ingest is the Lambda function that tags a batch of Kinesis records and stores its deltas.
package main

import (
	"os"

	"twical/functions/ingest/ingesting"
	"twical/functions/internal/host"
	"twical/shared/twical"
)

func main() {
	host.Start(func(h *host.Host) (any, error) {
		options := twical.Options{Zone: h.Zone(), DayFirst: os.Getenv("TWICAL_DAY_FIRST") == "true"}
		return ingesting.NewHandler(h.Store(), h.Int("TWICAL_PARTITIONS"), options)
	})
}
