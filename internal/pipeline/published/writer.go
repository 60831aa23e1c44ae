package published

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// Draft is a ranked day on its way to the table.
type Draft struct {
	Date post.Day
	// Support measures the posts that name the day. Only retention lowers it.
	Support int64
	// Details are the entries of every language. Their evidence has no text yet.
	Details []calendar.Detail
}

// Hiding tells which entities no answer may name.
type Hiding struct {
	Stamp uint64 // changes with the list
	Hides func(name string) bool
}

// Writer is one publish. Others may run at the same time: on each day, the highest ticket stands.
type Writer struct {
	Table  store.Table
	Ticket int64
	// FreezeBefore is the first day that is not over. An earlier day that has lost support to
	// retention stays as it was published, but for Erased and Hiding.
	FreezeBefore post.Day
	Hiding       Hiding
	Erased       map[mention.PostKey]bool
	// ErasedOn holds the days that may show an erased post.
	ErasedOn map[post.Day]bool
	// Texts returns those texts of posts that are not deleted.
	Texts func(context.Context, []mention.PostKey) (map[mention.PostKey]delta.Text, error)
}

// Publish writes some days, and returns how many it replaced. An error that wraps store.ErrNotFound
// may only mean that another publish got in the way.
func (w *Writer) Publish(ctx context.Context, drafts []Draft) (written int, err error) {
	for {
		written, err = w.try(ctx, drafts)
		if !errors.Is(err, store.ErrConflict) {
			return written, err
		}
	}
}

// try returns store.ErrConflict if some day's index changed after it was read.
func (w *Writer) try(ctx context.Context, drafts []Draft) (written int, err error) {
	dates := make([]post.Day, len(drafts))
	for i, draft := range drafts {
		dates[i] = draft.Date
	}
	current, err := readIndexes(ctx, w.Table, dates)
	if err != nil {
		return 0, err
	}
	var changes []*change
	var untidy []post.Day
	for _, draft := range drafts {
		old := current[draft.Date]
		frozen := draft.Date < w.FreezeBefore && draft.Support < old.support
		switch {
		case old.ticket >= w.Ticket:
		case old.version == 0 && draft.Support == 0:
			continue
		case !frozen:
			changes = append(changes, w.plan(old, draft))
		case w.ErasedOn[draft.Date] || old.hiding != w.Hiding.Stamp:
			draft.Support = old.support
			if draft.Details, err = old.details(ctx, w.Table); err != nil {
				return 0, err
			}
			changes = append(changes, w.plan(old, draft))
		default:
			continue
		}
		untidy = append(untidy, draft.Date)
	}
	if err := w.write(ctx, changes); err != nil {
		return 0, err
	}
	for _, c := range changes {
		current[c.date] = stored{index: c.index}
	}
	return len(changes), w.tidy(ctx, untidy, current)
}

// write puts each kind of item before those that lead to it. The head goes before the index, so
// that whoever finds a newer index can leave the day alone.
func (w *Writer) write(ctx context.Context, changes []*change) error {
	if len(changes) == 0 {
		return nil
	}
	if err := w.fillTexts(ctx, changes); err != nil {
		return err
	}
	var entries, heads, indexes []store.Item
	for _, c := range changes {
		// Encoding the index may cut its rows, so it comes first.
		indexes = append(indexes, store.Item{Key: dayKey(indexGroup, c.date), Version: c.oldVersion + 1, Value: c.encodeIndex()})
		heads = append(heads, store.Item{Key: dayKey(headGroup, c.date), Version: w.Ticket, Value: c.encodeHead()})
		entries = append(entries, c.newItems()...)
	}
	if err := w.Table.Put(ctx, entries...); err != nil {
		return err
	}
	if err := w.Table.PutNewer(ctx, heads...); err != nil && !errors.Is(err, store.ErrConflict) {
		return err
	}
	// An index reuses items of the one before it, so it must replace exactly that one.
	return w.Table.PutNewer(ctx, indexes...)
}

// fillTexts gives texts to the entries that are written, from the items that they replace if it can.
func (w *Writer) fillTexts(ctx context.Context, changes []*change) error {
	var needy []*calendar.Detail
	var replaced []store.Key
	for _, c := range changes {
		details, keys := c.needTexts()
		needy, replaced = append(needy, details...), append(replaced, keys...)
	}
	old, err := readEntries(ctx, w.Table, replaced)
	if err != nil {
		return err
	}
	known := map[mention.PostKey]delta.Text{}
	for _, d := range old {
		for _, e := range d.Evidence {
			known[KeyOf(e)] = delta.Text{Body: e.Text, URL: e.URL}
		}
	}
	var missing []mention.PostKey
	for _, d := range needy {
		for _, e := range d.Evidence {
			if key := KeyOf(e); known[key].Body == "" {
				missing = append(missing, key)
			}
		}
	}
	fetched, err := w.Texts(ctx, missing)
	if err != nil {
		return err
	}
	for _, d := range needy {
		for i := range d.Evidence {
			e := &d.Evidence[i]
			text := cmp.Or(known[KeyOf(*e)], fetched[KeyOf(*e)])
			e.SetText(text.Body, text.URL)
		}
		d.Evidence = slices.DeleteFunc(d.Evidence, func(e calendar.Evidence) bool { return e.Text == "" })
	}
	return nil
}

// KeyOf returns the key of a post that is shown as evidence.
func KeyOf(e calendar.Evidence) mention.PostKey { return mention.KeyOf(e.Source, e.ID) }

// tidy deletes the entry items that were replaced, or left by a publish that lost or died.
// A later index can only use what this one does, and items of later tickets.
func (w *Writer) tidy(ctx context.Context, dates []post.Day, indexes map[post.Day]stored) error {
	var unused []store.Key
	for _, date := range dates {
		x := indexes[date]
		items, err := w.Table.Query(ctx, store.Range{Group: entryGroup(date), To: ticketName(x.ticket + 1), KeysOnly: true})
		if err != nil {
			return err
		}
		used := make(map[string]bool, len(x.rows))
		for i := range x.rows {
			used[x.rows[i].name()] = true
		}
		for _, item := range items {
			if !used[item.Name] {
				unused = append(unused, item.Key)
			}
		}
	}
	if len(unused) == 0 {
		return nil
	}
	return w.Table.Delete(ctx, unused...)
}

// Finish publishes the overview, once the given days are published. It works out FirstDay and
// LastDay, and leaves the hidden entities out of Types.
func (w *Writer) Finish(ctx context.Context, o Overview, dates []post.Day) error {
	old, err := readOverview(ctx, w.Table)
	if err != nil {
		return err
	}
	if o.FirstDay, o.LastDay, err = w.bounds(ctx, old, dates); err != nil {
		return err
	}
	o.Types = slices.Clone(o.Types)
	for i, t := range o.Types {
		o.Types[i].Entities = slices.DeleteFunc(slices.Clone(t.Entities), w.Hiding.Hides)
	}
	err = w.Table.PutNewer(ctx, store.Item{Key: overviewKey, Version: w.Ticket, Value: wire.SealJSON(wire.Overview, o)})
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}

// bounds returns the first and the last day with entries, given in order the days that changed.
func (w *Writer) bounds(ctx context.Context, old Overview, dates []post.Day) (first, last *post.Day, err error) {
	if dates = slices.Clone(dates); old.FirstDay != nil && old.LastDay != nil {
		dates = append(dates, *old.FirstDay, *old.LastDay)
		slices.Sort(dates)
	}
	first, last, err = w.ends(ctx, slices.Compact(dates))
	if err != nil || old.FirstDay == nil || first != nil && *first <= *old.FirstDay && *last >= *old.LastDay {
		return first, last, err
	}
	// An end has lost its entries, and any day may be the next.
	if dates, err = Dates(ctx, w.Table); err != nil {
		return nil, nil, err
	}
	return w.ends(ctx, dates)
}

// ends returns the first and the last of some days that have entries.
func (w *Writer) ends(ctx context.Context, dates []post.Day) (first, last *post.Day, err error) {
	firstFilled := func(dates []post.Day) (*post.Day, error) {
		for part := range slices.Chunk(dates, 8) {
			indexes, err := readIndexes(ctx, w.Table, part)
			if err != nil {
				return nil, err
			}
			for _, date := range part {
				if slices.ContainsFunc(indexes[date].rows, func(r row) bool { return r.hidden == 0 }) {
					return &date, nil
				}
			}
		}
		return nil, nil
	}
	if first, err = firstFilled(dates); first == nil {
		return nil, nil, err
	}
	slices.Reverse(dates)
	last, err = firstFilled(dates)
	return first, cmp.Or(last, first), err
}
