package published

import (
	"context"
	"errors"
	"slices"

	"twical/internal/entry"
	"twical/shared/calendar"
	"twical/shared/post"
)

// workspace holds private copies of some of a snapshot's days, to read or to change.
type workspace struct {
	*snapshot
	update *entry.Update
	refs   map[post.Day]dayRef // of the held days
}

func (s *snapshot) workspace(update *entry.Update) *workspace {
	return &workspace{snapshot: s, update: update, refs: map[post.Day]dayRef{}}
}

// hold loads those of some days that are not held yet.
func (w *workspace) hold(ctx context.Context, refs ...dayRef) error {
	refs = slices.DeleteFunc(slices.Clone(refs), func(ref dayRef) bool { return w.update.Day(ref.Date) != nil })
	days, err := loadAll(refs, func(ref dayRef) (*entry.Day, error) { return w.day(ctx, ref) })
	if err != nil {
		return err
	}
	for i, day := range days {
		w.refs[day.Date] = refs[i]
		w.update.Hold(day)
	}
	return nil
}

func (w *workspace) holdDates(ctx context.Context, dates []post.Day) error {
	refs, err := loadAll(dates, func(date post.Day) (dayRef, error) { return w.dayRef(ctx, date) })
	if err != nil {
		return err
	}
	return w.hold(ctx, refs...)
}

// record returns the live record with an id, or else the one that the ranker merged that id into,
// or else the dormant one. It fails with calendar.ErrNotFound.
func (w *workspace) record(ctx context.Context, id string) (*entry.Record, error) {
	refs, err := w.daysWithID(ctx, id)
	if err == nil {
		err = w.hold(ctx, refs...)
	}
	if err != nil {
		return nil, err
	}
	var records []*entry.Record
	for _, ref := range refs {
		records = append(records, w.update.Day(ref.Date).Records...)
	}
	for _, answers := range []func(*entry.Record) bool{
		func(r *entry.Record) bool { return r.Live() && r.ID == id },
		func(r *entry.Record) bool { return r.Live() && slices.Contains(r.Merged, id) },
		func(r *entry.Record) bool { return r.ID == id },
	} {
		if i := slices.IndexFunc(records, answers); i >= 0 {
			return records[i], nil
		}
	}
	return nil, calendar.ErrNotFound
}

// records is record for several ids. It leaves out those that are not found.
func (w *workspace) records(ctx context.Context, ids []string) (found []*entry.Record, _ error) {
	for _, id := range ids {
		if r, err := w.record(ctx, id); err == nil {
			found = append(found, r)
		} else if !errors.Is(err, calendar.ErrNotFound) {
			return nil, err
		}
	}
	return found, nil
}

// resolve is record, but it also follows editors' merges. It stops early if it comes to stop.
func (w *workspace) resolve(ctx context.Context, id string, stop *entry.Record) (*entry.Record, error) {
	for seen := map[*entry.Record]bool{}; ; {
		r, err := w.record(ctx, id)
		if err != nil || r == stop || r.Correction.MergeInto == "" || seen[r] {
			return r, err
		}
		id, seen[r] = r.Correction.MergeInto, true
	}
}

// visible returns the record of the entry that readers find under an id.
func (w *workspace) visible(ctx context.Context, id string) (*entry.Record, error) {
	r, err := w.resolve(ctx, id, nil)
	if err == nil && !r.Visible() {
		return nil, calendar.ErrNotFound
	}
	return r, err
}
