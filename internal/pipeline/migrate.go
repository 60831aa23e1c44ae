package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"twical/internal/pipeline/internal/attempt"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/version1"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

// Migrate turns a store of format version 1 into one of today's, and reports whether it was one.
// The entries keep their ids, and the next settle ranks them again.
//
// The new store is built beside the old, which stays whole and usable. One write of the settings
// then switches to it, and only after that is the old one deleted. If Migrate is cut short, the
// next call goes on from its last commit.
func (f *Folder) Migrate(ctx context.Context) (migrated bool, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.migrate(ctx, f.store, true)
}

// Import fills the Folder's empty store from one of format version 1, which it leaves as it is.
func (f *Folder) Import(ctx context.Context, from store.Store) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, err := f.migrate(ctx, from, false)
	return err
}

func (f *Folder) migrate(ctx context.Context, from store.Store, inPlace bool) (migrated bool, err error) {
	for misses := 0; ; {
		m := migration{Folder: f, from: from, now: f.opts.Now()}
		needed, err := m.run(ctx, inPlace)
		if migrated = migrated || needed; errors.Is(err, store.ErrNotFound) && misses < maxMisses {
			misses++
		} else if err != nil && !errors.Is(err, store.ErrConflict) {
			return migrated, fmt.Errorf("migrating the store from format version 1: %w", err)
		} else if err == nil {
			return migrated, nil
		}
	}
}

type migration struct {
	*Folder
	from store.Store
	now  time.Time
	done progress
}

// progress is how far a migration has come. It is committed with the ledger, so that an interrupted one can go on.
type progress struct {
	Counts []int `cbor:"1,keyasint,omitempty"` // of the old store's partitions
	// Through holds each log's last imported commit, by partition count and then by partition.
	Through  map[int]map[int]int64 `cbor:"2,keyasint,omitempty"`
	Mentions map[post.Day]int64    `cbor:"3,keyasint,omitempty"`
	Skipped  int64                 `cbor:"5,keyasint,omitempty"`
	// Whole says that everything in the old store has been imported.
	Whole bool `cbor:"4,keyasint,omitempty"`
}

func (m *migration) run(ctx context.Context, inPlace bool) (needed bool, err error) {
	chosen, err := settings.Load(ctx, m.store.Table)
	if err == nil && !chosen.Migrating && (inPlace || chosen.Revision > 0) || err != nil && !errors.Is(err, schema.ErrOldVersion) {
		return false, err
	}
	// Read the ledger before the old store. If another process finishes the migration and deletes the old store
	// while we read it, our commit then conflicts, and nothing partial is stored.
	if err := m.ledger.Sync(ctx); err != nil {
		return true, err
	}
	m.done = progress{Through: map[int]map[int]int64{}, Mentions: map[post.Day]int64{}}
	if m.ledger.Migration != nil {
		if err := schema.Decode(m.ledger.Migration, &m.done); err != nil {
			return true, err
		}
	}
	if !chosen.Migrating {
		if err := m.buildAndSwitch(ctx, inPlace); err != nil {
			return true, err
		}
	}
	if !m.done.Whole {
		if err := m.catchUp(ctx); err != nil {
			return true, err
		}
	}
	if inPlace {
		if err := version1.Delete(ctx, m.from, m.done.Counts); err != nil {
			return true, err
		}
	}
	_, err = settings.Update(ctx, m.store.Table, func(s *settings.Settings) error {
		s.Migrating = false
		return nil
	})
	return true, err
}

func (m *migration) commit(ctx context.Context) error {
	m.ledger.Migration = schema.Encode(m.done)
	return m.ledger.Commit(ctx, 0)
}

func (m *migration) buildAndSwitch(ctx context.Context, inPlace bool) error {
	chosen, counts, err := version1.Settings(ctx, m.from.Table)
	switch {
	case err != nil:
		return err
	case counts == nil && inPlace:
		return store.ErrConflict // another process has switched
	case counts == nil:
		return errors.New("the store is half migrated, and must be writable for that to end")
	}
	m.done.Counts = counts
	// Import the logs before the queued deltas. If a post is in both, the copy that version 1 had already folded
	// must win.
	if err := m.importLogs(ctx); err != nil {
		return err
	}
	if err := m.importPosts(ctx); err != nil {
		return err
	}
	if err := m.importTypes(ctx); err != nil {
		return err
	}
	if err := m.importCalendar(ctx, chosen); err != nil {
		return err
	}
	chosen.Migrating = true
	return settings.Save(ctx, m.store.Table, &chosen)
}

// catchUp imports what processes of the old release may have written before the switch to the new format.
func (m *migration) catchUp(ctx context.Context) error {
	err := version1.EachCursor(ctx, m.from.Table, func(item store.Item, cursor string) error {
		return settings.Cursors{Table: m.store.Table}.Convert(ctx, item, cursor)
	})
	if err != nil {
		return err
	}
	if err := m.importPosts(ctx); err != nil {
		return err
	}
	if err := m.ledger.Update(m.now, math.MaxInt).MatchHashedDeletes(ctx); err != nil {
		return err
	}
	// Put off the next reported settle. Until that, the calendar does not log the changes that come from ranking
	// the migrated days again.
	m.ledger.Chores.SettledAt, m.ledger.Chores.SweptAllAt = m.now, m.now
	m.done = progress{Counts: m.done.Counts, Whole: true}
	return m.commit(ctx)
}

// importPosts reads the deltas before the logs, since a fold of the old release may be moving one to the other.
func (m *migration) importPosts(ctx context.Context) error {
	for _, partitions := range m.done.Counts {
		for p := range partitions {
			err := version1.EachDelta(ctx, m.from.Table, p, partitions, func(part version1.Part) error {
				part.Arrived = post.DayOf(m.now.UTC())
				return m.importPart(ctx, part)
			})
			if err != nil {
				return err
			}
		}
	}
	return m.importLogs(ctx)
}

func (m *migration) importLogs(ctx context.Context) error {
	for i, partitions := range m.done.Counts {
		if m.done.Through[partitions] == nil {
			m.done.Through[partitions] = map[int]int64{}
		}
		for p := range partitions {
			log, err := version1.OpenLog(ctx, m.from.Bucket, p, partitions)
			if err != nil {
				return err
			}
			if log.Skipped > m.done.Skipped {
				m.ledger.Skipped, m.done.Skipped = m.ledger.Skipped+log.Skipped-m.done.Skipped, log.Skipped
			}
			err = log.Each(ctx, m.done.Through[partitions][p], func(part version1.Part) error {
				if m.done.Through[partitions][p] = part.Through; i == 0 {
					for date, mentions := range part.Mentions {
						m.done.Mentions[date] += mentions
					}
				}
				return m.importPart(ctx, part)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *migration) importPart(ctx context.Context, part version1.Part) error {
	u := m.ledger.Update(m.now, math.MaxInt)
	u.Arrived, u.Imported = part.Arrived, true
	u.AddHashedDeletes(part.Deletes)
	if err := u.Fold(ctx, part.Delta, nil); err != nil || m.ledger.BufferedBytes() < commitBytes {
		return err
	}
	return m.commit(ctx)
}

func (m *migration) importTypes(ctx context.Context) error {
	model, err := version1.TypeModel(ctx, m.from.Bucket)
	if model == nil || err != nil {
		return err
	}
	state := typesState{Model: attempt.Dir(typesPrefix, 0) + "model"}
	if err := m.store.Bucket.Put(ctx, store.Object{Name: state.Model, Data: schema.Seal(kindTypeModel, model)}); err != nil {
		return err
	}
	_, err = m.store.Bucket.Swap(ctx, store.Object{Name: typesStateName, Data: schema.Marshal(kindTypesState, state)}, "")
	if errors.Is(err, store.ErrConflict) {
		return nil // an earlier attempt has written it
	}
	return err
}

// importCalendar publishes the old entries as they are, and freezes the days that were frozen.
func (m *migration) importCalendar(ctx context.Context, chosen settings.Settings) error {
	if err := m.commit(ctx); err != nil {
		return err
	}
	w := published.Writer{Calendar: m.opts.Calendar, Ticket: m.ledger.Seq(), Now: m.now, Hidden: chosen.Hidden}
	err := version1.Publish(ctx, m.from.Table, &w, func(day version1.Day) (err error) {
		m.ledger.Mark(day.Date, ledger.Mark{Stage: ledger.Count, News: true}, m.now)
		if day.Date < post.DayOf(m.now.UTC())-1 && m.done.Mentions[day.Date] < day.Mentions {
			err = m.ledger.Freeze(ctx, ledger.DayInfo{Date: day.Date, FrozenWith: day.Mentions}, day.Details)
		}
		if err == nil && m.ledger.BufferedBytes() >= commitBytes {
			err = m.commit(ctx)
		}
		return err
	})
	if err != nil {
		return err
	}
	m.ledger.MarkStatus()
	return m.commit(ctx)
}
