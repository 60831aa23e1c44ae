package settings

import (
	"context"
	"fmt"

	"github.com/zeebo/xxh3"

	"twical/internal/pipeline/internal/wire"
	"twical/shared/store"
)

// Cursors remembers how far each live feed has been read.
type Cursors struct{ Table store.Table }

// cursorKey hashes the feed's name, which may be a long URL.
func cursorKey(feed string) store.Key {
	return store.Key{Group: "cursor", Name: fmt.Sprintf("%016x", xxh3.HashString(feed))}
}

// Cursor returns a feed's cursor, or "" if it has none.
func (c Cursors) Cursor(ctx context.Context, feed string) (cursor string, err error) {
	_, err = wire.LoadItemJSON(ctx, c.Table, cursorKey(feed), wire.Cursor, &cursor)
	return cursor, err
}

// SetCursor saves a feed's cursor.
func (c Cursors) SetCursor(ctx context.Context, feed, cursor string) error {
	return c.Table.Put(ctx, store.Item{Key: cursorKey(feed), Value: wire.SealJSON(wire.Cursor, cursor)})
}
