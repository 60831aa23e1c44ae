package pipeline

import (
	"context"
	"errors"
	"fmt"

	"twical/internal/pipeline/settings"
	"twical/shared/store"
)

// Repartition changes the number of queues over which a store's new deltas are spread. No post moves,
// and every job goes on meanwhile. It refuses if another process changes the number while it runs.
func Repartition(ctx context.Context, s store.Store, partitions int) error {
	if err := settings.CheckPartitions(partitions); err != nil {
		return err
	}
	first, err := settings.Require(ctx, s.Table, partitions)
	if err != nil {
		return err
	}
	_, err = settings.Update(ctx, s.Table, func(now *settings.Settings) error {
		if now.Partitions != partitions && now.Repartitions != first.Repartitions {
			return fmt.Errorf("%w: the store now has %d partitions, and nothing was changed", ErrRepartitioned, now.Partitions)
		}
		now.Partitions, now.Repartitions = partitions, now.Repartitions+1
		return nil
	})
	return err
}

// ErrRepartitioned is the error of a Repartition that another one has overtaken.
var ErrRepartitioned = errors.New("another repartition came first")
