// Package host gives a function what Lambda and template.yaml provide: its settings, its store,
// its log and its metrics.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strconv"
	"time"
	_ "time/tzdata" // the runtime need not have a zone database

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/aws/aws-sdk-go-v2/aws"

	"twical/internal/awsclient"
	"twical/shared/store"
	awsstore "twical/shared/store/aws"
)

// heapShare is the part of a function's memory at which Go collects harder rather than grow.
const heapShare = 0.85

// Host is a function's environment. It notes each setting that is missing or wrong, and Start
// then refuses to run, so that a main need not check each one.
type Host struct {
	AWS aws.Config
	err error
}

// Start runs the handler that setUp returns, which is of any form that lambda.Start takes.
func Start(setUp func(*Host) (handler any, err error)) {
	slog.SetDefault(lambdacontext.NewLogger())
	if limit := memoryLimit(); limit > 0 {
		debug.SetMemoryLimit(int64(heapShare * limit))
	}
	h := &Host{}
	h.AWS, h.err = awsclient.Load(context.Background())
	handler, err := setUp(h)
	if err := errors.Join(h.err, err); err != nil {
		slog.Error("the function cannot start", "error", err)
		os.Exit(1)
	}
	lambda.Start(handler)
}

// EndEarly returns a context that ends a while before Lambda would stop the function.
func EndEarly(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline() // an invocation always has one
	return context.WithDeadline(ctx, deadline.Add(-by))
}

func memoryLimit() float64 { return float64(lambdacontext.MemoryLimitInMB) * (1 << 20) }

// Text returns a variable that must be set.
func (h *Host) Text(name string) string {
	value := os.Getenv(name)
	if value == "" {
		h.err = errors.Join(h.err, fmt.Errorf("%s is not set", name))
	}
	return value
}

// Int returns a variable that must be a whole number.
func (h *Host) Int(name string) int {
	n, err := strconv.Atoi(os.Getenv(name))
	if err != nil {
		h.err = errors.Join(h.err, fmt.Errorf("%s: %w", name, err))
	}
	return n
}

// Zone returns the stack's time zone, or nil if it has none.
func (h *Host) Zone() *time.Location {
	name := os.Getenv("TWICAL_ZONE")
	if name == "" {
		return nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		h.err = errors.Join(h.err, fmt.Errorf("the stack's parameter Zone: %w", err))
	}
	return zone
}

// Clock tells the time in the stack's zone, or else in UTC.
func (h *Host) Clock() func() time.Time {
	zone := cmp.Or(h.Zone(), time.UTC)
	return func() time.Time { return time.Now().In(zone) }
}

// Store returns the stack's table and bucket.
func (h *Host) Store() store.Store {
	return store.Store{Table: awsstore.NewTable(h.AWS, h.Text("TWICAL_TABLE")), Bucket: awsstore.NewBucket(h.AWS, h.Text("TWICAL_BUCKET"))}
}
