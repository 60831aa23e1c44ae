package pipeline

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"twical/internal/schema"
	"twical/shared/store"
)

const kindLease schema.Kind = 'a'

var leaseKey = store.Key{Group: "lease", Name: "fold"}

// lease keeps slow folds from piling up. It only saves work: safety rests on conditional writes,
// since a process can be paused for longer than any lease.
type lease struct {
	Holder string    `cbor:"1,keyasint,omitempty"`
	Until  time.Time `cbor:"2,keyasint,omitzero"`
}

// withLease calls work unless another process holds the lease. The lease ends when work returns. In case the
// process dies, it also expires at the context's deadline, or after length if there is none.
func withLease(ctx context.Context, table store.Table, now time.Time, length time.Duration, work func() error) (held bool, err error) {
	var last lease
	version, err := schema.LoadItem(ctx, table, leaseKey, kindLease, &last)
	if errors.Is(err, schema.ErrCorrupt) {
		err = nil // a damaged lease is overwritten below
	}
	if err != nil || last.Until.After(now) {
		return false, err
	}
	if deadline, ok := ctx.Deadline(); ok {
		length = time.Until(deadline)
	}
	mine := lease{rand.Text(), now.Add(length)}
	err = table.PutNewer(ctx, store.Item{Key: leaseKey, Version: version + 1, Value: schema.Marshal(kindLease, mine)})
	if errors.Is(err, store.ErrConflict) { // the conflict may be with our own write, if it was sent twice
		if _, err = schema.LoadItem(ctx, table, leaseKey, kindLease, &last); last.Holder != mine.Holder {
			return false, err
		}
	}
	if err != nil {
		return false, err
	}
	err = work()
	// If this fails, the lease runs out by itself, or has already passed to another process.
	_ = table.PutNewer(context.WithoutCancel(ctx), store.Item{Key: leaseKey, Version: version + 2, Value: schema.Marshal(kindLease, lease{})})
	return true, err
}
