package published

import (
	"context"
	"slices"

	"twical/internal/pipeline/internal/wire"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// worthQuery is how many entries of one day cost more to get one by one than all together.
const worthQuery = 64

// readEntries returns the entries with those keys, in order. It returns store.ErrNotFound if one is
// missing, as happens when its day has been published again since its index was read.
func readEntries(ctx context.Context, table store.Table, keys []store.Key) ([]calendar.Detail, error) {
	places, groupSizes := make(map[store.Key]int, len(keys)), map[string]int{}
	for i, key := range keys {
		places[key] = i
		groupSizes[key.Group]++
	}
	details := make([]calendar.Detail, len(keys))
	take := func(items []store.Item, err error) error {
		for i := 0; i < len(items) && err == nil; i++ {
			if place, ok := places[items[i].Key]; ok {
				err = decode(items[i], wire.Entry, codeDetail(&details[place]))
				delete(places, items[i].Key)
			}
		}
		return err
	}
	for group, size := range groupSizes {
		if size >= worthQuery {
			if err := take(table.Query(ctx, store.Range{Group: group})); err != nil {
				return nil, err
			}
		}
	}
	single := slices.DeleteFunc(slices.Clone(keys), func(key store.Key) bool { return groupSizes[key.Group] >= worthQuery })
	if len(single) > 0 {
		if err := take(table.Get(ctx, single...)); err != nil {
			return nil, err
		}
	}
	for key := range places {
		return nil, wire.AboutItem(key, store.ErrNotFound)
	}
	return details, nil
}

// stored is an index with the version of its item, which is 0 for a day never published.
type stored struct {
	index
	version int64
}

func readIndexes(ctx context.Context, table store.Table, dates []post.Day) (map[post.Day]stored, error) {
	keys := make([]store.Key, len(dates))
	for i, date := range dates {
		keys[i] = dayKey(indexGroup, date)
	}
	items, err := table.Get(ctx, keys...)
	indexes := make(map[post.Day]stored, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		x := stored{version: items[i].Version}
		err = decode(items[i], wire.Index, x.code)
		indexes[x.date] = x
	}
	return indexes, err
}

// details returns all the day's entries as they were ranked, hidden or not.
func (x *index) details(ctx context.Context, table store.Table) ([]calendar.Detail, error) {
	keys := make([]store.Key, len(x.rows))
	for i := range x.rows {
		keys[i] = x.rows[i].key(x.date)
	}
	details, err := readEntries(ctx, table, keys)
	for i := range details {
		details[i].Score = x.rows[i].score
	}
	return details, err
}

// Details returns all of a day's entries, hidden or not.
func Details(ctx context.Context, table store.Table, date post.Day) ([]calendar.Detail, error) {
	indexes, err := readIndexes(ctx, table, []post.Day{date})
	if err != nil {
		return nil, err
	}
	x := indexes[date]
	return x.details(ctx, table)
}

// Dates returns every day that has been published, in order.
func Dates(ctx context.Context, table store.Table) ([]post.Day, error) {
	items, err := table.Query(ctx, store.Range{Group: indexGroup, KeysOnly: true})
	dates := make([]post.Day, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		dates[i], err = post.ParseDay(items[i].Name)
	}
	return dates, err
}
