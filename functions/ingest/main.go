// Command ingest is the Lambda function that tags a batch of Kinesis records and stores its deltas.
package main

import (
	"fmt"
	"os"
	"time"
	_ "time/tzdata" // the runtime need not have a zone database

	"twical/functions/ingest/ingesting"
	"twical/functions/internal/host"
	"twical/internal/nlp"
	"twical/internal/pipeline"
)

func main() {
	host.Start(func(h *host.Host) (_ any, err error) {
		options := nlp.Options{DayFirst: os.Getenv("TWICAL_DAY_FIRST") == "true"}
		if zone := os.Getenv("TWICAL_ZONE"); zone != "" {
			if options.Zone, err = time.LoadLocation(zone); err != nil {
				return nil, fmt.Errorf("the stack's parameter Zone: %w", err)
			}
		}
		return ingesting.NewHandler(pipeline.NewIngester(h.Store(), h.Int("TWICAL_PARTITIONS")), options), nil
	})
}
