// Command fold is the Lambda function that folds deltas into the ledger and publishes the calendar.
package main

import (
	"context"
	"time"

	"github.com/aws/aws-lambda-go/lambdacontext"

	"twical/functions/fold/folding"
	"twical/functions/internal/host"
	"twical/internal/garbage"
	"twical/internal/pipeline"
)

// releaseTime lets a fold that ran out of time give up its lease and say why it stopped.
const releaseTime = 5 * time.Second

func main() {
	garbage.Limit()
	host.Start(func(h *host.Host) (any, error) {
		options := folding.Options(h.Int("TWICAL_PARTITIONS"), h.Int("TWICAL_RETENTION_DAYS"), lambdacontext.MemoryLimitInMB)
		handler := folding.NewHandler(h.Store(), options)
		return func(ctx context.Context, e folding.Event) (pipeline.Report, error) {
			ctx, cancel := host.EndEarly(ctx, releaseTime)
			defer cancel()
			return handler.Fold(ctx, e)
		}, nil
	})
}
