package awsclient

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"
)

// Each calls f for every value, Parallel at a time, and stops at the first error.
func Each[T any](ctx context.Context, values iter.Seq[T], f func(context.Context, T) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(Parallel)
	for value := range values {
		if err := groupCtx.Err(); err != nil {
			group.Go(func() error { return err })
			break
		}
		group.Go(func() error { return f(groupCtx, value) })
	}
	return group.Wait()
}
