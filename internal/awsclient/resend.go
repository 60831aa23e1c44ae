package awsclient

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	smithytime "github.com/aws/smithy-go/time"
)

const (
	firstPause = 50 * time.Millisecond
	// maxStalls is how many rounds in a row may have nothing accepted. Together they take about a minute.
	maxStalls = 22
)

// StalledError says that a service kept refusing part of a batch.
type StalledError struct{ Left int }

func (e StalledError) Error() string {
	return fmt.Sprintf("%d entries were still refused after %d tries in a row", e.Left, maxStalls)
}

// Resend calls send with a batch, and again with whatever it returns as unprocessed, until nothing
// is left. The pause doubles while nothing is accepted, and too long a stall is a StalledError.
func Resend[T any](ctx context.Context, batch []T, send func([]T) (left []T, err error)) error {
	for stalls := 0; ; {
		left, err := send(batch)
		if err != nil || len(left) == 0 {
			return err
		}
		if stalls++; len(left) < len(batch) {
			stalls = 0
		}
		if stalls == maxStalls {
			return StalledError{Left: len(left)}
		}
		batch = left
		pause := min(firstPause<<stalls, maxPause)
		if err := smithytime.SleepWithContext(ctx, pause/2+rand.N(pause/2)); err != nil {
			return err
		}
	}
}
