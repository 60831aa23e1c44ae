package store

import "context"

// An Opener opens the place where a store is kept. The caller calls release when it is done with the store.
// The error wraps ErrNotFound if there is no store there.
type Opener func(ctx context.Context) (s Store, release func() error, err error)
