package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/snapshot"
	"twical/internal/pipeline/internal/wire"
	"twical/internal/pipeline/settings"
	"twical/shared/store"
)

// Repartition changes a store's partition count. The calendar stays readable, but folds are refused
// until it ends, and so are ingests that expect the old count. If it is cut short, call it again.
// It holds one partition's post ids in memory at a time.
func Repartition(ctx context.Context, s store.Store, partitions int) error {
	if err := settings.CheckPartitions(partitions); err != nil {
		return err
	}
	chosen, err := settings.Require(ctx, s.Table, 0)
	if err != nil {
		return err
	}
	if chosen.MovingFrom == 0 {
		if err := dropOtherCounts(ctx, s.Bucket, chosen.Partitions); err != nil || chosen.Partitions == partitions {
			return err
		}
	}
	chosen, err = settings.Update(ctx, s.Table, func(s *settings.Settings) error {
		if s.MovingFrom == 0 {
			s.MovingFrom, s.Partitions = s.Partitions, partitions
		}
		if s.Partitions != partitions {
			return fmt.Errorf("an earlier change was cut short: first run 'twical repartition %d'", s.Partitions)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := move(ctx, s, chosen.MovingFrom, partitions); err != nil {
		return err
	}
	_, err = settings.Update(ctx, s.Table, func(s *settings.Settings) error {
		s.MovingFrom = 0
		return nil
	})
	if err != nil {
		return err
	}
	return dropOtherCounts(ctx, s.Bucket, partitions)
}

func move(ctx context.Context, s store.Store, from, to int) error {
	// The deltas go first: one that a last fold takes meanwhile is then in the old logs.
	if err := moveDeltas(ctx, s.Table, from, to); err != nil {
		return err
	}
	for p := range to {
		if err := snapshot.Move(ctx, s.Bucket, from, p, to); err != nil {
			return err
		}
	}
	// Ingests that were refused for their old count leave theirs behind.
	if err := moveDeltas(ctx, s.Table, from, to); err != nil {
		return err
	}
	var old progress
	tag, err := wire.LoadJSON(ctx, s.Bucket, progressName, wire.Progress, &old)
	if err != nil {
		return err
	}
	fresh := progress{Ticket: old.Ticket}
	_, err = s.Bucket.Swap(ctx, store.Object{Name: progressName, Data: wire.SealJSON(wire.Progress, fresh)}, tag)
	return err
}

func moveDeltas(ctx context.Context, table store.Table, from, to int) error {
	for p := range from {
		err := delta.Each(ctx, table, delta.Group(p, from), func(page []store.Item) (bool, error) {
			var all intake
			for _, item := range page {
				if err := all.add(item); err != nil {
					return false, err
				}
			}
			if err := putDelta(ctx, table, all.Delta, to); err != nil {
				return false, err
			}
			return true, table.Delete(ctx, all.keys...)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// dropOtherCounts deletes the logs and exports of every partition count but one.
func dropOtherCounts(ctx context.Context, bucket store.Bucket, partitions int) error {
	for _, kind := range []string{"log/", "export/"} {
		names, err := bucket.List(ctx, kind)
		if err != nil {
			return err
		}
		kept := fmt.Sprint(kind, partitions, "/")
		if err := bucket.Delete(ctx, slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, kept) })...); err != nil {
			return err
		}
	}
	return nil
}
