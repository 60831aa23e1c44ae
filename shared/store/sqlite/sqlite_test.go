package sqlite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"twical/shared/store"
	"twical/shared/store/storetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMessage(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that says %q", err, want)
	}
}

func create(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Create(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func item(name, value string) store.Item {
	return store.Item{Key: store.Key{Group: "g", Name: name}, Value: []byte(value)}
}

func wantCount(t *testing.T, db *DB, want int) {
	t.Helper()
	items, err := db.Store().Table.Query(t.Context(), store.Range{Group: "g"})
	if err != nil || len(items) != want {
		t.Fatalf("got %d items and error %v, want %d", len(items), err, want)
	}
}

func TestContract(t *testing.T) {
	storetest.Run(t, create(t, filepath.Join(t.TempDir(), "odd ?#% name")).Store())
}

func TestOpenMakesNothing(t *testing.T) {
	if _, err := Open(t.Context(), t.TempDir()); !errors.Is(err, store.ErrNotFound) {
		t.Fatalf("got %v", err)
	}
}

func TestAnEmptyFileIsNoStore(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), dir); !errors.Is(err, store.ErrNotFound) {
		t.Fatalf("got %v", err)
	}
}

func TestManyOpenAndWriteAtOnce(t *testing.T) {
	dir := t.TempDir()
	var group errgroup.Group
	for i := range 6 {
		group.Go(func() error {
			db, err := Create(t.Context(), dir)
			if err != nil {
				return err
			}
			return errors.Join(db.Store().Table.Put(t.Context(), item(fmt.Sprint(i), "v")), db.Close())
		})
	}
	must(t, group.Wait())
	wantCount(t, create(t, dir), 6)
}

func TestCancelEndsTheWaitForALock(t *testing.T) {
	dir := t.TempDir()
	tx, err := create(t, dir).writer.Begin()
	must(t, err)
	defer func() { must(t, tx.Rollback()) }()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := create(t, dir).Store().Table.Put(ctx, item("a", "v")); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	db := create(t, t.TempDir())
	table, large := db.Store().Table, item("b", strings.Repeat("x", store.MaxValue))
	must(t, table.Put(t.Context(), item("a", "v")))
	_, err := db.writer.Exec("PRAGMA max_page_count = 10")
	must(t, err)
	wantMessage(t, table.Put(t.Context(), large), "the disk is full")
	wantCount(t, db, 1)
	_, err = db.writer.Exec("PRAGMA max_page_count = 1000")
	must(t, err)
	must(t, table.Put(t.Context(), large))
}

func TestReadOnlyStoreIsReadButNotWritten(t *testing.T) {
	dir := t.TempDir()
	db := create(t, dir)
	must(t, errors.Join(db.Store().Table.Put(t.Context(), item("a", "v")), db.Close()))
	// The mode that Open falls back to. Permissions would not bind a test that runs as root.
	db, err := open(t.Context(), dir, "mode=ro&immutable=1")
	must(t, err)
	defer db.Close()
	wantCount(t, db, 1)
	wantMessage(t, db.Store().Table.Put(t.Context(), item("b", "v")), "read-only")
}

func TestUnreadableFilesAreExplained(t *testing.T) {
	statement := func(s string) func(*DB) error {
		return func(db *DB) error {
			_, err := db.writer.Exec(s)
			return errors.Join(err, db.Close())
		}
	}
	for want, spoil := range map[string]func(*DB) error{
		"format version 3":  statement("PRAGMA user_version = 3"),
		"another program's": statement("PRAGMA application_id = 7"),
		"cut short":         func(db *DB) error { return errors.Join(db.Close(), os.Truncate(db.path, 5000)) },
		"damaged": func(db *DB) error {
			return errors.Join(db.Close(), os.WriteFile(db.path, bytes.Repeat([]byte("no database "), 500), 0o600))
		},
	} {
		dir := t.TempDir()
		must(t, spoil(create(t, dir)))
		_, err := Open(t.Context(), dir)
		wantMessage(t, err, want)
	}
}

func TestDeletedBytesLeaveTheDisk(t *testing.T) {
	dir := t.TempDir()
	onDisk := func() (found bool) {
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		for _, file := range files {
			data, err := os.ReadFile(file)
			must(t, err)
			found = found || bytes.Contains(data, []byte("regretted"))
		}
		return found
	}
	table, secret := create(t, dir).Store().Table, item("a", strings.Repeat("regretted ", 2000))
	must(t, table.Put(t.Context(), secret))
	before := onDisk()
	must(t, table.Delete(t.Context(), secret.Key))
	if after := onDisk(); !before || after {
		t.Fatalf("on disk before the delete: %v; after: %v", before, after)
	}
}
