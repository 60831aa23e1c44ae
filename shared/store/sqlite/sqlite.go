// Package sqlite keeps a store in one SQLite file, which several processes can use at once.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"twical/shared/store"
)

// FileName is the database's name inside its folder.
const FileName = "twical.db"

const (
	applicationID = 0x5477436c // "TwCl", in the file's header
	// formatVersion is that of a new file, which earlier releases then refuse. The two tables are the
	// same in every version so far, so a migrated file keeps its number.
	formatVersion = 2
	// lockPatience is how long a call waits for another process to finish writing.
	lockPatience = 2 * time.Minute
)

const schema = `
CREATE TABLE items (grp TEXT NOT NULL, name TEXT NOT NULL, version INTEGER NOT NULL, value BLOB NOT NULL,
	PRIMARY KEY (grp, name));
CREATE TABLE objects (name TEXT PRIMARY KEY, tag TEXT NOT NULL, data BLOB NOT NULL);`

// DB is an open store.
type DB struct {
	path   string
	reader *sql.DB
	writer *sql.DB // one connection, so that this process's writers queue rather than poll
}

// Create opens the store in dir, and makes the folder and the store if they are missing.
func Create(ctx context.Context, dir string) (*DB, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, fmt.Errorf("cannot make the store's folder: %w", err)
	}
	return open(ctx, dir, "mode=rwc")
}

// Open opens the store in dir, or returns an error that wraps store.ErrNotFound. A store in a
// read-only folder can be read.
func Open(ctx context.Context, dir string) (*DB, error) {
	path := filepath.Join(dir, FileName)
	// A file that a full disk or a failed copy left empty must not pass for a store with no posts.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, fmt.Errorf("%s: %w", path, store.ErrNotFound)
	}
	db, err := open(ctx, dir, "mode=rw")
	if code := codeOf(err); code == codes.SQLITE_READONLY || code == codes.SQLITE_CANTOPEN {
		// SQLite cannot make its log here. If none exists, the file is complete without it.
		if _, logErr := os.Stat(path + "-wal"); errors.Is(logErr, fs.ErrNotExist) {
			return open(ctx, dir, "mode=ro&immutable=1")
		}
	}
	return db, err
}

func open(ctx context.Context, dir, mode string) (*DB, error) {
	db := &DB{path: filepath.Join(dir, FileName)}
	absolute, err := filepath.Abs(db.path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		// secure_delete zeroes freed pages, where deleted posts' text would otherwise stay.
		RawQuery: mode + "&_txlock=immediate&_pragma=busy_timeout(200)&_pragma=synchronous(full)&_pragma=secure_delete(on)",
	}
	if db.reader, err = sql.Open("sqlite", address.String()); err != nil {
		return nil, err
	}
	if db.writer, err = sql.Open("sqlite", address.String()+"&_pragma=cache_size(-16384)"); err != nil {
		return nil, errors.Join(err, db.reader.Close())
	}
	readers := 2 * runtime.GOMAXPROCS(0)
	db.reader.SetMaxOpenConns(readers)
	db.reader.SetMaxIdleConns(readers)
	db.writer.SetMaxOpenConns(1)
	if err := db.prepare(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// prepare checks the file's format, and lays out an empty file.
func (db *DB) prepare(ctx context.Context) error {
	var id, version, tables int
	const header = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
	err := db.patiently(ctx, func() error { return db.reader.QueryRowContext(ctx, header).Scan(&id, &version, &tables) })
	switch {
	case err != nil:
		return err
	case id == applicationID && version <= formatVersion:
		return nil
	case id == applicationID:
		return fmt.Errorf("%s has format version %d, and this twical reads version %d: upgrade twical", db.path, version, formatVersion)
	case tables > 0:
		return fmt.Errorf("%s is another program's database", db.path)
	}
	err = db.patiently(ctx, func() error {
		// Most values are long, and each page of one costs several system calls.
		_, err := db.writer.ExecContext(ctx, "PRAGMA page_size = 16384; PRAGMA journal_mode = wal")
		return err
	})
	if err != nil {
		return err
	}
	return db.write(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRow(header).Scan(&id, &version, &tables); err != nil || tables > 0 {
			return err // another process was first
		}
		_, err := tx.Exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, formatVersion))
		return err
	})
}

// Store returns the table and the bucket.
func (db *DB) Store() store.Store { return store.Store{Table: table{db}, Bucket: bucket{db}} }

// Close closes the file.
func (db *DB) Close() error { return errors.Join(db.reader.Close(), db.writer.Close()) }

// write runs change in one transaction.
func (db *DB) write(ctx context.Context, change func(*sql.Tx) error) error {
	return db.patiently(ctx, func() error {
		conn, err := db.writer.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		// Once begun, a write is short and runs to its end.
		tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
		if err != nil {
			return err
		}
		if err := change(tx); err != nil {
			_ = tx.Rollback() // SQLite may have rolled back by itself
			return err
		}
		return tx.Commit()
	})
}

// writeEach runs one statement n times in one transaction, and counts the rows that changed.
func (db *DB) writeEach(ctx context.Context, statement string, n int, args func(i int) []any) (changed int, err error) {
	if n == 0 {
		return 0, nil
	}
	err = db.write(ctx, func(tx *sql.Tx) error {
		prepared, err := tx.Prepare(statement)
		if err != nil {
			return err
		}
		defer prepared.Close()
		changed = 0
		for i := range n {
			result, err := prepared.Exec(args(i)...)
			if err != nil {
				return err
			}
			rows, _ := result.RowsAffected()
			changed += int(rows)
		}
		return nil
	})
	return changed, err
}

// emptyLog removes the old pages, which may hold deleted posts' text, and keeps the log short under
// steady reading. While another process is busy it does nothing, and the next call makes up for that.
func (db *DB) emptyLog(ctx context.Context) {
	_, _ = db.writer.ExecContext(context.WithoutCancel(ctx), "PRAGMA wal_checkpoint(truncate)")
}

// selectAll returns what scan makes of each row of a query.
func selectAll[T any](ctx context.Context, db *DB, scan func(*sql.Rows, *T) error, query string, args ...any) (all []T, err error) {
	err = db.patiently(ctx, func() error {
		// Interrupting a short query would cost a goroutine and then the connection.
		rows, err := db.reader.QueryContext(context.WithoutCancel(ctx), query, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for all = nil; rows.Next(); {
			all = append(all, *new(T))
			if err := scan(rows, &all[len(all)-1]); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	return all, err
}

// patiently repeats call while another process holds the lock. SQLite's own wait is kept short
// because Ctrl-C cannot end it.
func (db *DB) patiently(ctx context.Context, call func() error) error {
	for deadline := time.Now().Add(lockPatience); ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if err := call(); codeOf(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return db.explain(err)
		}
	}
	return ctx.Err()
}

// codeOf returns the primary result code of an error from SQLite, or 0.
func codeOf(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return 0
}

// explain says what one of SQLite's errors means to a user.
func (db *DB) explain(err error) error {
	var meaning string
	switch codeOf(err) {
	case 0:
		return err
	case codes.SQLITE_FULL:
		meaning = "the disk is full; free some space and run again, since nothing stored is lost"
	case codes.SQLITE_IOERR:
		meaning = "reading or writing failed; check that the disk has space, then run again"
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		meaning = "the file or its folder is read-only, or not yours"
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		meaning = "the file is damaged or cut short; restore it from a backup, or ingest into a new folder"
	case codes.SQLITE_BUSY:
		meaning = "another process has kept it locked for " + lockPatience.String()
	default:
		return fmt.Errorf("%s: %w", db.path, err)
	}
	return fmt.Errorf("%s: %s: %w", db.path, meaning, err)
}
