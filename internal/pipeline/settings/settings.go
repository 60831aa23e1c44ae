// Package settings stores what users choose about a calendar, and the cursors of its live feeds. Every process
// that uses the store follows these settings.
package settings

import (
	"context"
	"errors"
	"fmt"

	"twical/internal/eventtype"
	"twical/internal/schema"
	"twical/shared/store"
)

// MaxPartitions is the most partitions that a store can have.
const MaxPartitions = 256

const (
	kindSettings schema.Kind = 't'
	kindCursor   schema.Kind = 'c'
)

// Key names the item of the settings. It is the same in every format, so that any release can tell
// which format a store has.
var Key = store.Key{Group: "settings", Name: "calendar"}

// Settings are a store's settings.
type Settings struct {
	// Revision counts the changes, and is 0 for a new store.
	Revision int64 `cbor:"-"`

	// Partitions is the number of queues over which new deltas are spread, and MostPartitions the
	// highest that it has been.
	Partitions     int `cbor:"1,keyasint,omitempty"`
	MostPartitions int `cbor:"2,keyasint,omitempty"`
	// Repartitions counts the changes to Partitions.
	Repartitions int `cbor:"11,keyasint,omitempty"`

	Hidden    []string             `cbor:"3,keyasint,omitempty"` // entities, as the user wrote them
	Overrides []eventtype.Override `cbor:"4,keyasint,omitempty"`
	Blocked   []string             `cbor:"5,keyasint,omitempty"` // authors, as the user wrote them
	// RetentionDays is how long posts are kept, or 0 for ever. A Folder's Options.Retention overrides it.
	RetentionDays int `cbor:"6,keyasint,omitempty"`
	// BaseTypes is the version of the type model that the store was given, or empty for the shipped one.
	BaseTypes string `cbor:"7,keyasint,omitempty"`
	// Reranks counts the requests to rank every day again.
	Reranks int64 `cbor:"8,keyasint,omitempty"`

	// Migrating is set once a store has switched to this format, until its data in the old format is deleted.
	Migrating bool `cbor:"9,keyasint,omitempty"`
	// Copying is set while another store is being copied into this one.
	Copying bool `cbor:"10,keyasint,omitempty"`
}

// PartitionsInUse returns how many partitions may hold deltas. It never falls, because an ingest that began before
// a repartition still writes to the old number of partitions.
func (s *Settings) PartitionsInUse() int { return max(s.Partitions, s.MostPartitions, 1) }

// Load returns the settings. For a store that is not migrated yet, the error wraps schema.ErrOldVersion.
func Load(ctx context.Context, table store.Table) (s Settings, err error) {
	s.Revision, err = schema.LoadItem(ctx, table, Key, kindSettings, &s)
	return s, err
}

// Save writes s as its next revision. It returns store.ErrConflict if another process has written that revision
// first.
func Save(ctx context.Context, table store.Table, s *Settings) error {
	s.Revision, s.Partitions, s.MostPartitions = s.Revision+1, max(s.Partitions, 1), s.PartitionsInUse()
	err := table.PutNewer(ctx, store.Item{Key: Key, Version: s.Revision, Value: schema.Marshal(kindSettings, s)})
	if errors.Is(err, store.ErrTooLarge) {
		return fmt.Errorf("the hidden names and labels would take more than %d KB: %w", store.MaxValue>>10, err)
	}
	return err
}

// Update changes the settings. It may call change more than once, even on settings that already
// have the change.
func Update(ctx context.Context, table store.Table, change func(*Settings) error) (Settings, error) {
	for {
		s, err := Load(ctx, table)
		if err != nil {
			return s, err
		}
		if err := change(&s); err != nil {
			return s, err
		}
		if err = Save(ctx, table, &s); !errors.Is(err, store.ErrConflict) {
			return s, err
		}
	}
}

// RequestSettle has the next folds rank every day again.
func RequestSettle(ctx context.Context, table store.Table) error {
	_, err := Update(ctx, table, func(s *Settings) error {
		s.Reranks++
		return nil
	})
	return err
}

// CheckPartitions returns an error unless that is a valid number of partitions.
func CheckPartitions(partitions int) error {
	if partitions < 1 || partitions > MaxPartitions {
		return fmt.Errorf("a store has from 1 to %d partitions, not %d", MaxPartitions, partitions)
	}
	return nil
}

// Require returns the settings. For a new store it first saves them, with the given number of partitions, or one
// if that is 0.
func Require(ctx context.Context, table store.Table, partitions int) (Settings, error) {
	if err := CheckPartitions(max(partitions, 1)); err != nil {
		return Settings{}, err
	}
	for {
		s, err := Load(ctx, table)
		if err != nil || s.Revision > 0 {
			return s, err
		}
		s.Partitions = partitions
		if err = Save(ctx, table, &s); !errors.Is(err, store.ErrConflict) {
			return s, err
		}
	}
}
