package pipeline

import (
	"context"
	"errors"
	"time"

	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/internal/schema"
	"twical/shared/store"
)

// ErrNotEmpty is the error of Copy for a destination that has posts of its own.
var ErrNotEmpty = errors.New("the destination already holds posts")

// Copy makes one store a copy of another, which may be in use meanwhile. The copy has every post that
// was stored when Copy began, with the calendar's ids, changes and corrections. Unless overwrite is
// set, the destination must be empty or an unfinished copy. A repeated copy moves only what has changed.
//
// Posts flow from a feed to the queue, and from there to the ledger. The parts are copied in that order: cursors,
// queue, ledger. So a post that moves on during the copy is found in a later part.
func Copy(ctx context.Context, from, to store.Store, overwrite bool) error {
	chosen, err := settings.Load(ctx, from.Table)
	if err != nil {
		return err
	} else if chosen.Copying || chosen.Migrating {
		return errors.New("the store to copy is incomplete: it is still being copied or migrated")
	}
	if err := beginCopy(ctx, to, overwrite); err != nil {
		return err
	}
	cursors, err := from.Table.Query(ctx, store.Range{Group: settings.CursorGroup})
	if err == nil {
		err = to.Table.Put(ctx, cursors...)
	}
	if err != nil {
		return err
	}
	if err := queue.Each(ctx, from, partitionsOf(ctx, from), func(l *queue.Load) error { return l.CopyTo(ctx, from, to) }); err != nil {
		return err
	}
	if err := copyTypes(ctx, from.Bucket, to.Bucket, chosen); err != nil {
		return err
	}
	if err := copyCalendar(ctx, from.Bucket, to.Bucket); err != nil {
		return err
	}
	_, err = settings.Update(ctx, to.Table, func(s *settings.Settings) error {
		chosen.Revision, chosen.MostPartitions = s.Revision, s.PartitionsInUse()
		*s = chosen
		return nil
	})
	return err
}

func partitionsOf(ctx context.Context, s store.Store) func() (int, error) {
	return func() (int, error) {
		chosen, err := settings.Load(ctx, s.Table)
		return chosen.PartitionsInUse(), err
	}
}

// beginCopy stops the destination's folds. If it is being overwritten, it also drops its deltas and cursors.
func beginCopy(ctx context.Context, to store.Store, overwrite bool) error {
	l := ledger.Open(to.Bucket, tree.Options{})
	_, err := settings.Update(ctx, to.Table, func(s *settings.Settings) error {
		if !overwrite && !s.Copying {
			waiting, err := queue.Backlog(ctx, to.Table, s.PartitionsInUse())
			if err = errors.Join(err, l.Sync(ctx)); err != nil {
				return err
			} else if waiting > 0 || l.Changed > 0 || len(l.Migration) > 0 {
				return ErrNotEmpty
			}
		}
		s.Copying = true
		return nil
	})
	if err != nil || !overwrite {
		return err
	}
	cursors, err := to.Table.Query(ctx, store.Range{Group: settings.CursorGroup, KeysOnly: true})
	for i := 0; i < len(cursors) && err == nil; i++ {
		err = to.Table.Delete(ctx, cursors[i].Key)
	}
	if err != nil {
		return err
	}
	return queue.Each(ctx, to, partitionsOf(ctx, to), func(l *queue.Load) error { return l.Remove(ctx, to) })
}

// copyTypes copies the models, but not a fit that is under way.
func copyTypes(ctx context.Context, from, to store.Bucket, chosen settings.Settings) (err error) {
	for range maxMisses {
		var state typesState
		if _, err := schema.LoadOptional(ctx, from, typesStateName, kindTypesState, &state); err != nil {
			return err
		}
		if state.Sampler != "" {
			state.Sampler, state.Stamp = "", 0
		}
		err = errors.Join(copyObject(ctx, from, to, state.Model), copyObject(ctx, from, to, baseTypesName(chosen)))
		if err == nil {
			return to.Put(ctx, store.Object{Name: typesStateName, Data: schema.Marshal(kindTypesState, state)})
		} else if !errors.Is(err, store.ErrNotFound) { // a new fit may have replaced the model meanwhile
			break
		}
	}
	return err
}

func copyObject(ctx context.Context, from, to store.Bucket, name string) error {
	if name == "" {
		return nil
	}
	data, _, err := from.Get(ctx, name)
	if err != nil {
		return schema.About(name, err)
	}
	return to.Put(ctx, store.Object{Name: name, Data: data})
}

// copyCalendar copies the published entries and then the ledger. In that order, the ledger's next commit number
// (its ticket) is higher than the entries', so the copy can publish. The entries may be older than the ledger's
// posts, so every day is marked stale.
func copyCalendar(ctx context.Context, from, to store.Bucket) error {
	if err := published.Open(from).CopyTo(ctx, to); err != nil {
		return err
	}
	if err := ledger.Open(from, tree.Options{}).CopyTo(ctx, to); err != nil {
		return err
	}
	dates, err := published.Open(to).Dates(ctx)
	if err != nil {
		return err
	}
	for l, now := ledger.Open(to, tree.Options{}), time.Now(); ; {
		if err := l.Sync(ctx); err != nil {
			return err
		}
		for _, date := range dates {
			l.Mark(date, ledger.Mark{Stage: ledger.Rank, News: true}, now)
		}
		if err := l.ReadDays(ctx); err != nil {
			return err
		}
		markAll(l, now)
		if err := l.Commit(ctx, 0); !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
}
