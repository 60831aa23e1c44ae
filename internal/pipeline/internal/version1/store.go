package version1

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"twical/internal/eventtype"
	"twical/internal/pipeline/settings"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/store"
)

// Settings returns a version 1 store's settings, and its number of partitions in counts. If it was being
// repartitioned, counts has both numbers, and every folded post is under the first. For a store of another
// version, counts is empty.
func Settings(ctx context.Context, table store.Table) (s settings.Settings, counts []int, err error) {
	items, err := table.Get(ctx, settings.Key)
	if err != nil || len(items) == 0 || items[0].Value[0] != version {
		return s, nil, err
	}
	var old struct {
		Partitions int                  `json:"partitions"`
		MovingFrom int                  `json:"moving_from"`
		Hidden     []string             `json:"hidden"`
		Overrides  []eventtype.Override `json:"overrides"`
	}
	err = schema.AboutItem(settings.Key, openJSON('t', items[0].Value, &old))
	if old.MovingFrom != 0 {
		counts = append(counts, old.MovingFrom)
	}
	s = settings.Settings{Revision: items[0].Version, Partitions: old.Partitions, Hidden: old.Hidden, Overrides: old.Overrides}
	return s, append(counts, max(old.Partitions, 1)), err
}

// EachCursor visits the cursors of live feeds that are still in this format.
func EachCursor(ctx context.Context, table store.Table, visit func(item store.Item, cursor string) error) error {
	return eachItem(ctx, table, settings.CursorGroup, func(item store.Item) error {
		if item.Value[0] != version {
			return nil
		}
		var cursor string
		if err := openJSON('c', item.Value, &cursor); err != nil {
			return schema.AboutItem(item.Key, err)
		}
		return visit(item, cursor)
	})
}

const typesState = "types/state"

// TypeModel returns the file of the store's fitted type model, or nil if it has none.
func TypeModel(ctx context.Context, bucket store.Bucket) ([]byte, error) {
	var state struct{ Model string }
	if err := loadJSON(ctx, bucket, typesState, 'y', &state); err != nil || state.Model == "" {
		return nil, err
	}
	file, _, err := bucket.Get(ctx, state.Model)
	if err == nil {
		file, err = open('M', file)
	}
	return file, schema.About(state.Model, err)
}

// Overview is what was published about the calendar as a whole.
type Overview struct {
	Posts, Skipped    int64
	Newest, Published time.Time
	Models            map[string]string
	Types             []calendar.Type
}

var overviewKey = store.Key{Group: "calendar/overview", Name: "overview"}

// ReadOverview returns the overview, which is empty if nothing was published.
func ReadOverview(ctx context.Context, table store.Table) (o Overview, err error) {
	items, err := table.Get(ctx, overviewKey)
	if err != nil || len(items) == 0 {
		return o, err
	}
	err = openJSON('v', items[0].Value, &o)
	return o, schema.AboutItem(overviewKey, err)
}

// Delete removes what a store holds in this format, given its partition counts. It can be repeated.
func Delete(ctx context.Context, s store.Store, counts []int) error {
	err := eachIndex(ctx, s.Table, func(key store.Key, x index) error {
		keys := []store.Key{{Group: "calendar/head", Name: key.Name}}
		for _, r := range x.rows {
			keys = append(keys, store.Key{Group: "calendar/id/" + r.id, Name: key.Name})
		}
		if err := deleteGroup(ctx, s.Table, entryGroup(x.date), keys...); err != nil {
			return err
		}
		return s.Table.Delete(ctx, key)
	})
	for _, partitions := range counts {
		for p := 0; p < partitions && err == nil; p++ {
			err = deleteGroup(ctx, s.Table, deltaGroup(p, partitions))
		}
	}
	if err == nil {
		err = deleteGroup(ctx, s.Table, "calendar/head")
	}
	if err == nil {
		// Leave an overview in the new format, so that the earlier release says that it must be upgraded, and not
		// that the calendar is empty.
		err = s.Table.Put(ctx, store.Item{Key: overviewKey, Version: math.MaxInt64, Value: schema.Seal('v', nil)})
	}
	for _, prefix := range []string{"log/", "export/", "types/", "progress"} {
		if err != nil {
			return err
		}
		var names []string
		if names, err = s.Bucket.List(ctx, prefix); err == nil {
			err = s.Bucket.Delete(ctx, slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "types/2/") })...)
		}
	}
	return err
}

// deleteGroup deletes the items of a group, and some others.
func deleteGroup(ctx context.Context, table store.Table, group string, keys ...store.Key) error {
	items, err := table.Query(ctx, store.Range{Group: group, KeysOnly: true})
	if err != nil {
		return err
	}
	for _, item := range items {
		keys = append(keys, item.Key)
	}
	return table.Delete(ctx, keys...)
}
