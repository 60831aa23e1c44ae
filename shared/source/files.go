package source

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"twical/internal/atomicfile"
)

// FileCursors keeps cursors as files in a folder, for a sink that has no store at hand.
type FileCursors string

func (dir FileCursors) path(feed string) string {
	return filepath.Join(string(dir), url.QueryEscape(feed))
}

// Cursor implements Cursors.
func (dir FileCursors) Cursor(_ context.Context, feed string) (string, error) {
	cursor, err := os.ReadFile(dir.path(feed))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(cursor), err
}

// SetCursor implements Cursors. A crash leaves the old cursor or the new.
func (dir FileCursors) SetCursor(_ context.Context, feed, cursor string) error {
	return atomicfile.Write(dir.path(feed), []byte(cursor))
}
