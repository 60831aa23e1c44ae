package settings

import (
	"context"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"twical/internal/schema"
	"twical/shared/store"
)

// CursorGroup is the table group of all cursors.
const CursorGroup = "cursor"

// Cursors remembers how far each live feed has been read.
type Cursors struct{ Table store.Table }

// cursorKey hashes the feed's name, which may be a long URL.
func cursorKey(feed string) store.Key {
	return store.Key{Group: CursorGroup, Name: fmt.Sprintf("%016x", xxh3.HashString(feed))}
}

// Cursor returns a feed's cursor, or "" if it has none.
func (c Cursors) Cursor(ctx context.Context, feed string) (cursor string, err error) {
	_, err = schema.LoadItem(ctx, c.Table, cursorKey(feed), kindCursor, &cursor)
	return cursor, err
}

// SetCursor saves a feed's cursor.
func (c Cursors) SetCursor(ctx context.Context, feed, cursor string) error {
	return c.Table.Put(ctx, store.Item{Key: cursorKey(feed), Version: 1, Value: schema.Marshal(kindCursor, cursor)})
}

// Convert rewrites a version 1 cursor in the current format, unless that has been done.
func (c Cursors) Convert(ctx context.Context, old store.Item, cursor string) error {
	err := c.Table.PutNewer(ctx, store.Item{Key: old.Key, Version: 1, Value: schema.Marshal(kindCursor, cursor)})
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	return err
}
