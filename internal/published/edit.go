package published

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"twical/internal/entry"
	"twical/shared/calendar"
)

// Edit implements calendar.Desk. It needs no ranker, so the edit shows as soon as it returns.
func (c *Calendar) Edit(ctx context.Context, id string, e calendar.Edit) (calendar.Detail, error) {
	var shown *entry.Record
	tx, err := c.transact(ctx, c.Now(), func(tx *transaction) (err error) {
		shown, err = tx.edit(ctx, id, e)
		return err
	})
	switch {
	case err != nil:
		return calendar.Detail{}, err
	case shown.Live():
		return shown.Detail(), nil
	}
	gone := shown.Snapshot(tx.update.Home(shown))
	return calendar.Detail{Entry: gone.Entry, Date: gone.Date}, nil
}

// edit returns the record that now answers for the id.
func (tx *transaction) edit(ctx context.Context, id string, e calendar.Edit) (*entry.Record, error) {
	e, err := entry.CheckEdit(e, tx.Overview.Types)
	if err != nil {
		return nil, err
	}
	r, err := tx.record(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case (!r.Live() || r.Missing()) && (!e.Undo || !r.Corrected()):
		return nil, calendar.ErrNotFound
	case e.Revision != 0 && e.Revision != r.Revision:
		return nil, fmt.Errorf("%w: it is at revision %d, not %d", calendar.ErrEditConflict, r.Revision, e.Revision)
	}
	var target, former *entry.Record
	if e.MergeInto != "" {
		target, err = tx.resolve(ctx, e.MergeInto, r)
		if errors.Is(err, calendar.ErrNotFound) || err == nil && (!target.Live() || target.Missing()) {
			return nil, fmt.Errorf("%w: there is no entry %.40q to merge into", calendar.ErrBadEdit, e.MergeInto)
		} else if err != nil {
			return nil, err
		}
	}
	if r.Correction.MergeInto != "" {
		if former, err = tx.record(ctx, r.Correction.MergeInto); err != nil && !errors.Is(err, calendar.ErrNotFound) {
			return nil, err
		}
	}
	if err := tx.update.Edit(r, e, target, former); err != nil || target == nil {
		return r, err
	}
	return target, nil
}

// Corrections implements calendar.Desk.
func (c *Calendar) Corrections(ctx context.Context) ([]calendar.Correction, error) {
	return read(ctx, c, func(s *snapshot) ([]calendar.Correction, error) {
		hidden, err := s.hidden(ctx)
		if err != nil {
			return nil, err
		}
		refs, err := s.daysWhere(ctx, func(c contents) bool { return c.Corrected })
		if err != nil {
			return nil, err
		}
		byDay, err := loadAll(refs, func(ref dayRef) ([]calendar.Correction, error) {
			day, err := s.day(ctx, ref)
			if err != nil {
				return nil, err
			}
			return day.Corrections(hidden), nil
		})
		all := append([]calendar.Correction{}, slices.Concat(byDay...)...)
		slices.SortStableFunc(all, func(a, b calendar.Correction) int { return a.At.Compare(b.At) })
		return all, err
	})
}
