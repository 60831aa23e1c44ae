package sqlite

import (
	"context"
	"crypto/rand"
	"database/sql"

	"twical/shared/store"
)

type bucket struct{ db *DB }

func (b bucket) Get(ctx context.Context, name string) ([]byte, string, error) {
	type row struct {
		data []byte
		tag  string
	}
	found, err := selectAll(ctx, b.db, func(rows *sql.Rows, r *row) error { return rows.Scan(&r.data, &r.tag) },
		"SELECT data, tag FROM objects WHERE name = ?", name)
	if err != nil {
		return nil, "", err
	}
	if len(found) == 0 {
		return nil, "", store.ErrNotFound
	}
	return found[0].data, found[0].tag, nil
}

func (b bucket) Put(ctx context.Context, objects ...store.Object) error {
	_, err := b.db.writeEach(ctx, "INSERT OR REPLACE INTO objects VALUES (?, ?, ?)", len(objects), func(i int) []any {
		return []any{objects[i].Name, rand.Text(), objects[i].Data}
	})
	return err
}

func (b bucket) Swap(ctx context.Context, object store.Object, oldTag string) (string, error) {
	tag := rand.Text()
	statement, args := "INSERT OR IGNORE INTO objects (tag, data, name) VALUES (?, ?, ?)", []any{tag, object.Data, object.Name}
	if oldTag != "" {
		statement, args = "UPDATE objects SET tag = ?, data = ? WHERE name = ? AND tag = ?", append(args, oldTag)
	}
	written, err := b.db.writeEach(ctx, statement, 1, func(int) []any { return args })
	if err == nil && written == 0 {
		err = store.ErrConflict
	}
	return tag, err
}

func (b bucket) List(ctx context.Context, prefix string) ([]string, error) {
	return selectAll(ctx, b.db, func(rows *sql.Rows, name *string) error { return rows.Scan(name) },
		"SELECT name FROM objects WHERE name BETWEEN ? AND ? ORDER BY name", prefix, prefix+pastASCII)
}

func (b bucket) Delete(ctx context.Context, names ...string) error {
	_, err := b.db.writeEach(ctx, "DELETE FROM objects WHERE name = ?", len(names), func(i int) []any { return []any{names[i]} })
	if err == nil && len(names) > 0 {
		b.db.emptyLog(ctx)
	}
	return err
}
