// Package settings keeps what users choose about a calendar in its store, beside the cursors of
// its live feeds. Every process that uses the store follows them.
package settings

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"twical/internal/eventtype"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/store"
)

// MaxPartitions is the most partitions that a store can have.
const MaxPartitions = 256

var key = store.Key{Group: "settings", Name: "calendar"}

// Settings are a store's settings.
type Settings struct {
	// Revision counts the changes, and is 0 for a new store. The first fold after a change settles.
	Revision int64 `json:"-"`

	Partitions int `json:"partitions"`
	// MovingFrom is the former number of partitions, while posts are being moved out of them.
	MovingFrom int                  `json:"moving_from,omitempty"`
	Hidden     []string             `json:"hidden,omitempty"` // entities, as the user wrote them
	Overrides  []eventtype.Override `json:"overrides,omitempty"`
}

// Load returns the settings. Partitions is 0 until the first ingest or fold has fixed it.
func Load(ctx context.Context, table store.Table) (s Settings, err error) {
	s.Revision, err = wire.LoadItemJSON(ctx, table, key, wire.Settings, &s)
	return s, err
}

// Update changes the settings, and so asks for a settle. It may call change more than once, even
// on settings that already have the change.
func Update(ctx context.Context, table store.Table, change func(*Settings) error) (Settings, error) {
	for {
		s, err := Load(ctx, table)
		if err != nil {
			return s, err
		}
		if err := change(&s); err != nil {
			return s, err
		}
		s.Revision++
		err = table.PutNewer(ctx, store.Item{Key: key, Version: s.Revision, Value: wire.SealJSON(wire.Settings, s)})
		if errors.Is(err, store.ErrTooLarge) {
			return s, fmt.Errorf("the hidden entities and labels would take more than %d KB: %w", store.MaxValue>>10, err)
		} else if !errors.Is(err, store.ErrConflict) {
			return s, err
		}
	}
}

// RequestSettle makes the next fold rank every day again.
func RequestSettle(ctx context.Context, table store.Table) error {
	_, err := Update(ctx, table, func(*Settings) error { return nil })
	return err
}

// CheckPartitions returns an error unless a store can have so many partitions.
func CheckPartitions(partitions int) error {
	if partitions < 1 || partitions > MaxPartitions {
		return fmt.Errorf("a store has from 1 to %d partitions, not %d", MaxPartitions, partitions)
	}
	return nil
}

// Require returns the settings for a job that expects so many partitions, or any number if that is
// 0. A new store takes the number. A store with another refuses it.
func Require(ctx context.Context, table store.Table, partitions int) (Settings, error) {
	if err := CheckPartitions(cmp.Or(partitions, 1)); err != nil {
		return Settings{}, err
	}
	s, err := Load(ctx, table)
	if err == nil && s.Partitions == 0 {
		s, err = Update(ctx, table, func(s *Settings) error {
			if s.Partitions == 0 {
				s.Partitions = max(partitions, 1)
			}
			return nil
		})
	}
	if err == nil && partitions != 0 && partitions != s.Partitions {
		err = fmt.Errorf("the store's partition count is %d, not %d: to change it, run 'twical repartition %[2]d' on the store", s.Partitions, partitions)
	}
	return s, err
}
