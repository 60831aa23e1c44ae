// Package source keeps a live feed of posts flowing into a sink: it reconnects, watches for
// silence, and saves the feed's cursor once the sink has what came before it.
// The packages below it each speak one protocol.
package source

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Source speaks one feed's protocol.
type Source interface {
	// Name is the key under which the feed's cursor is saved.
	Name() string
	// Stream connects once, from the cursor or, if that is empty, from now, and passes what it
	// reads to the Receiver until the connection or ctx ends. Collect calls it again after any
	// error that is not Permanent.
	Stream(ctx context.Context, cursor string, to *Receiver) error
	// IdleTimeout is how long a sound connection may be silent.
	IdleTimeout() time.Duration
	// Backoff returns the wait before the next connection. failures counts the connections in a row that
	// brought no post, and cause is the error of the last.
	Backoff(cause error, failures int) time.Duration
}

// Cleaner is a Source that leaves something on the server, which Collect has it remove at the end.
type Cleaner interface {
	Clean(ctx context.Context) error
}

// Cursors keeps each feed's position durably.
type Cursors interface {
	// Cursor returns "" for a feed that has none.
	Cursor(ctx context.Context, feed string) (string, error)
	SetCursor(ctx context.Context, feed, cursor string) error
}

// permanent is an error that no reconnection will mend.
type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

// Permanentf returns an error that ends Collect.
func Permanentf(format string, args ...any) error { return permanent{fmt.Errorf(format, args...)} }

// IsPermanent reports whether an error ends Collect: one from Permanentf, or a server's refusal.
func IsPermanent(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && status.isRefusal() || errors.As(err, new(permanent))
}

// Doubling returns first after one failure, twice that after two, and so on up to limit.
func Doubling(first, limit time.Duration, failures int) time.Duration {
	return min(first<<min(failures-1, 16), limit)
}
