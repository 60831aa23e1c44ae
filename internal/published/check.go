package published

import (
	"context"
	"fmt"
	"slices"

	"twical/internal/entry"
	"twical/shared/calendar"
)

// Check reads the whole calendar, and returns an error if it breaks a rule that every commit keeps:
// no two records share an id, the directory leads to each, every change is stored once, and each
// view of the log, applied in order, ends with the entries that are there. It is for tests.
func (c *Calendar) Check(ctx context.Context) error {
	_, err := inspect(ctx, c, func(w *workspace) (struct{}, error) { return struct{}{}, w.check(ctx) })
	return err
}

func (w *workspace) check(ctx context.Context) error {
	refs, err := w.daysWhere(ctx, anyContents)
	if err == nil {
		err = w.hold(ctx, refs...)
	}
	if err != nil {
		return err
	}
	ids, stored := map[string]bool{}, int64(0)
	for _, day := range w.update.Days() {
		_, want := encodeDay(day)
		if ref := w.refs[day.Date]; ref.Sum != want.Sum || ref.Contents != want.Contents || !slices.Equal(ref.IDs, want.IDs) {
			return fmt.Errorf("the directory does not describe %s", day.Date)
		}
		day.Forget(w.Log.first())
		for _, r := range day.Records {
			if ids[r.ID] {
				return fmt.Errorf("two records have the id %s", r.ID)
			}
			ids[r.ID], stored = true, stored+int64(len(r.History))
		}
	}
	if logged := w.Log.Next - w.Log.first(); stored != logged {
		return fmt.Errorf("the log has %d lines, and the entries have %d changes", logged, stored)
	}
	for _, view := range []entry.Audience{entry.Everything, entry.Briefing} {
		if err := w.checkView(ctx, view); err != nil {
			return err
		}
	}
	return nil
}

// follower applies changes as a client does. It maps an id to its entry, or to nil once that is
// gone. An id that no change has named is absent: its entry may be older than the log.
type follower map[string]*calendar.DatedEntry

func (f follower) apply(c *entry.Change) error {
	was, named := f[c.Entry.ID]
	scrubbed := c.Entry.Entity == ""
	switch {
	case c.Kind == calendar.ChangeAdded && was != nil:
		return fmt.Errorf("change %d adds entry %s again", c.Number, c.Entry.ID)
	case c.Kind != calendar.ChangeAdded && named && was == nil:
		return fmt.Errorf("change %d (%s) is about entry %s, which is gone", c.Number, c.Kind, c.Entry.ID)
	case was != nil && !scrubbed && c.Entry.Revision <= was.Revision && c.Kind != calendar.ChangeMerged && c.Kind != calendar.ChangeRemoved:
		return fmt.Errorf("change %d repeats revision %d of entry %s", c.Number, c.Entry.Revision, c.Entry.ID)
	}
	switch f[c.Entry.ID] = &c.Entry; c.Kind {
	case calendar.ChangeRemoved:
		f[c.Entry.ID] = nil
	case calendar.ChangeMerged:
		f[c.Before.ID] = nil
	default:
	}
	return nil
}

func (w *workspace) checkView(ctx context.Context, view entry.Audience) error {
	f := follower{}
	for next := w.Log.first(); next < w.Log.Next; {
		lines, after, err := w.lines(ctx, view, next)
		for i := 0; i < len(lines) && err == nil; i++ {
			var c *entry.Change
			if c, err = w.change(ctx, lines[i]); err == nil {
				err = f.apply(c)
			}
		}
		if next = after; err != nil {
			return err
		}
	}
	for _, day := range w.update.Days() {
		for _, r := range day.Records {
			followed, named := f[r.ID]
			e, inView := r.Snapshot(day.Date), r.Followed() && (view == entry.Everything || r.Announced)
			switch {
			case !named && inView && w.Log.first() == 0 && !w.Adopted:
				return fmt.Errorf("no change adds entry %s", r.ID)
			case !named || w.Adopting:
			case inView != (followed != nil):
				return fmt.Errorf("entry %s is shown (%t), but its changes say otherwise", r.ID, inView)
			case inView && (followed.Date != e.Date || followed.Status != e.Status || followed.Entity != e.Entity):
				return fmt.Errorf("entry %s is %s %s %s, but its changes say %s %s %s", r.ID, e.Entity, e.Date, e.Status, followed.Entity, followed.Date, followed.Status)
			}
		}
	}
	return nil
}
