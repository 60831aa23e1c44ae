package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"twical/shared/store"
)

// pastASCII sorts after every name.
const pastASCII = "\u0080"

type table struct{ db *DB }

func scanItem(rows *sql.Rows, item *store.Item) error {
	return rows.Scan(&item.Group, &item.Name, &item.Version, &item.Value)
}

func (t table) Get(ctx context.Context, keys ...store.Key) ([]store.Item, error) {
	var all []store.Item
	for batch := range slices.Chunk(keys, 100) {
		args := make([]any, 0, 2*len(batch))
		for _, key := range batch {
			args = append(args, key.Group, key.Name)
		}
		query := "SELECT grp, name, version, value FROM (VALUES (?, ?)" + strings.Repeat(", (?, ?)", len(batch)-1) +
			") CROSS JOIN items ON grp = column1 AND name = column2"
		items, err := selectAll(ctx, t.db, scanItem, query, args...)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

func (t table) Query(ctx context.Context, r store.Range) ([]store.Item, error) {
	value := "value"
	if r.KeysOnly {
		value = "NULL"
	}
	return selectAll(ctx, t.db, scanItem,
		"SELECT grp, name, version, "+value+" FROM items WHERE grp = ? AND name BETWEEN ? AND ? ORDER BY name LIMIT ?",
		r.Group, r.From, cmp.Or(r.To, pastASCII), cmp.Or(r.Limit, -1))
}

const upsertItem = "INSERT INTO items VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET version = excluded.version, value = excluded.value"

func (t table) Put(ctx context.Context, items ...store.Item) error {
	return t.put(ctx, upsertItem, items)
}

func (t table) PutNewer(ctx context.Context, items ...store.Item) error {
	return t.put(ctx, upsertItem+" WHERE excluded.version > version", items)
}

func (t table) put(ctx context.Context, statement string, items []store.Item) error {
	if err := store.CheckSizes(items); err != nil {
		return err
	}
	written, err := t.db.writeEach(ctx, statement, len(items), func(i int) []any {
		return []any{items[i].Group, items[i].Name, items[i].Version, items[i].Value}
	})
	if err == nil && written < len(items) {
		return store.ErrConflict
	}
	return err
}

func (t table) Delete(ctx context.Context, keys ...store.Key) error {
	_, err := t.db.writeEach(ctx, "DELETE FROM items WHERE grp = ? AND name = ?", len(keys), func(i int) []any {
		return []any{keys[i].Group, keys[i].Name}
	})
	if err == nil && len(keys) > 0 {
		t.db.emptyLog(ctx)
	}
	return err
}
