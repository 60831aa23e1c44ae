package sqlite

import (
	"context"
	"errors"
	"os"

	"twical/shared/store"
)

// Folder is the store in a folder, for twical.Open. It is made if it is missing.
func Folder(dir string) store.Opener { return opener(Create, dir) }

// ExistingFolder is like Folder, but makes nothing.
func ExistingFolder(dir string) store.Opener { return opener(Open, dir) }

// TemporaryFolder is a new store, whose folder is deleted when the store is closed.
func TemporaryFolder() store.Opener {
	return func(ctx context.Context) (store.Store, func() error, error) {
		dir, err := os.MkdirTemp("", "twical-")
		if err != nil {
			return store.Store{}, nil, err
		}
		s, release, err := Folder(dir)(ctx)
		if err != nil {
			return s, nil, errors.Join(err, os.RemoveAll(dir))
		}
		return s, func() error { return errors.Join(release(), os.RemoveAll(dir)) }, nil
	}
}

func opener(open func(context.Context, string) (*DB, error), dir string) store.Opener {
	return func(ctx context.Context) (store.Store, func() error, error) {
		db, err := open(ctx, dir)
		if err != nil {
			return store.Store{}, nil, err
		}
		return db.Store(), db.Close, nil
	}
}
