// Command ingest is the Lambda function that tags a batch of Kinesis records and stores its deltas.
package main

import (
	"os"

	"twical/functions/ingest/ingesting"
	"twical/functions/internal/host"
	"twical/internal/nlp"
	"twical/internal/pipeline"
)

func main() {
	host.Start(func(h *host.Host) (any, error) {
		options := nlp.Options{Zone: h.Zone(), DayFirst: os.Getenv("TWICAL_DAY_FIRST") == "true"}
		return ingesting.NewHandler(pipeline.NewIngester(h.Store(), h.Int("TWICAL_PARTITIONS")), options), nil
	})
}
