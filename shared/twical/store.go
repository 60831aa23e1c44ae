package twical

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"twical/internal/alert"
	"twical/internal/deployment"
	"twical/internal/eventtype"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/settings"
	"twical/shared/calendar"
	"twical/shared/store"
	"twical/shared/store/memory"
	"twical/shared/store/sqlite"
)

// ErrNoStore is the error of Open for a folder that holds no store.
var ErrNoStore = errors.New("there is no store")

// Store is a calendar that is kept, and that grows as posts are added. It is safe for concurrent
// use, and several processes may use one store at a time. Close it when done.
type Store struct {
	calendar.Desk

	storage store.Store
	close   func() error
	// deployed says that Lambda functions, not this process, put posts on the calendar.
	deployed bool

	tagger    *Tagger
	types     *eventtype.Model // nil unless Options.Models is given
	ingester  *pipeline.Ingester
	folder    *pipeline.Folder
	scheduler *pipeline.Scheduler
	alerts    *alert.Alerts
}

// Create opens the store in a folder, and makes it if it is missing.
func Create(ctx context.Context, dir string, o Options) (*Store, error) {
	return openLocal(ctx, dir, o, sqlite.Create)
}

// Open opens the store in a folder, or fails with ErrNoStore.
func Open(ctx context.Context, dir string, o Options) (*Store, error) {
	s, err := openLocal(ctx, dir, o, sqlite.Open)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("%w in %s", ErrNoStore, dir)
	}
	return s, err
}

func openLocal(ctx context.Context, dir string, o Options, open func(context.Context, string) (*sqlite.DB, error)) (*Store, error) {
	if err := checkModelFolder(o.Models); err != nil { // before a folder is made
		return nil, err
	}
	db, err := open(ctx, dir)
	if err != nil {
		return nil, err
	}
	s, err := OpenOn(db.Store(), o)
	if err == nil {
		err = s.migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.close = db.Close
	return s, nil
}

// migrate brings a store of an earlier format up to date. If the store cannot be written, as on a
// full disk, its calendar is read from a copy in memory.
func (s *Store) migrate(ctx context.Context) error {
	migrated, err := s.folder.Migrate(ctx)
	if !migrated {
		return err
	} else if err == nil {
		return s.Settle(ctx)
	}
	inMemory := memory.New()
	folder := pipeline.NewFolder(inMemory, pipeline.Options{})
	if folder.Import(ctx, s.storage) != nil {
		return err
	}
	s.Desk = readOnlyDesk{desk.Open(inMemory), err}
	_, err = folder.Settle(ctx)
	return err
}

// readOnlyDesk refuses the corrections that could not be kept.
type readOnlyDesk struct {
	calendar.Desk
	cause error
}

func (d readOnlyDesk) Edit(context.Context, string, calendar.Edit) (calendar.Detail, error) {
	return calendar.Detail{}, d.cause
}

// OpenTemporary returns an empty store in memory, which is gone once it is closed.
func OpenTemporary(o Options) (*Store, error) { return OpenOn(memory.New(), o) }

// OpenScratch is OpenTemporary for an input without end. The store is in a temporary folder, and
// keeps posts for so many days, so that neither memory nor the disk fills up.
func OpenScratch(ctx context.Context, o Options, retentionDays int) (*Store, error) {
	dir, err := os.MkdirTemp("", "twical-")
	if err != nil {
		return nil, err
	}
	s, err := Create(ctx, dir, o)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	closeFile := s.close
	s.close = func() error { return errors.Join(closeFile(), os.RemoveAll(dir)) }
	if err := s.SetRetention(ctx, retentionDays); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// OpenStack opens the store of the deployment whose CloudFormation stack has that name, with the
// user's AWS credentials. What is added or changed reaches its calendar within a few minutes.
func OpenStack(ctx context.Context, name string, o Options) (*Store, error) {
	d, err := deployment.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	s, err := OpenOn(d.Store, o)
	if err == nil {
		s.deployed, s.alerts.Topic = true, d.AlertTopic
	}
	return s, err
}

// OpenOn returns the store that is kept in any table and bucket. If that is in an earlier format,
// the first Settle migrates it.
func OpenOn(storage store.Store, o Options) (*Store, error) {
	published := desk.Open(storage)
	s := &Store{Desk: published, storage: storage, close: func() error { return nil }}
	var err error
	if s.tagger, err = NewTagger(o); err != nil {
		return nil, err
	}
	if o.Models != "" { // otherwise the store keeps the type model that it has
		if s.types, err = eventtype.Load(o.Models); err != nil {
			return nil, err
		}
	}
	s.ingester = pipeline.NewIngester(storage, 0)
	s.ingester.Models = s.tagger.models.Versions()
	s.folder = pipeline.NewFolder(storage, pipeline.Options{Types: s.types, Calendar: published})
	s.scheduler = pipeline.NewScheduler(s.folder)
	s.alerts = &alert.Alerts{Table: storage.Table, Desk: published, Now: time.Now}
	return s, nil
}

// Close releases the store's files.
func (s *Store) Close() error { return s.close() }

// Settle brings the whole calendar up to date with the stored posts and settings. Add and the
// methods that change settings call it themselves. A deployment settles on its own schedule.
func (s *Store) Settle(ctx context.Context) error {
	if s.deployed {
		return nil
	}
	_, err := s.folder.Settle(ctx)
	return err
}

// MaxPartitions is the most partitions that a store can have.
const MaxPartitions = settings.MaxPartitions

// Repartition changes the number of queues in which new posts wait to be counted. The calendar stays the same.
func (s *Store) Repartition(ctx context.Context, partitions int) error {
	return pipeline.Repartition(ctx, s.storage, partitions)
}

// SetRetention makes the store drop a post from a day so many days after both that day and the post's
// arrival have passed. The day's entries stay. With 0, as in a new store, posts are kept for ever.
func (s *Store) SetRetention(ctx context.Context, days int) error {
	if days < 0 || days > maxRetentionDays {
		return fmt.Errorf("retention is from 0 to %d days, not %d", maxRetentionDays, days)
	}
	_, err := settings.Update(ctx, s.storage.Table, func(chosen *settings.Settings) error {
		chosen.RetentionDays = days
		return nil
	})
	return err
}

const maxRetentionDays = 36_500

// ErrNotEmpty is the error of CopyTo for a destination that has posts of its own.
var ErrNotEmpty = pipeline.ErrNotEmpty

// CopyTo makes another store a copy of this one, which may be in use meanwhile: its posts, entries,
// ids, changes, corrections, settings, types and cursors. Unless overwrite is set, the other store must be
// empty or an unfinished copy. Overwriting an earlier copy moves only what has changed.
func (s *Store) CopyTo(ctx context.Context, other *Store, overwrite bool) error {
	if err := pipeline.Copy(ctx, s.storage, other.storage, overwrite); err != nil {
		return err
	}
	return other.Settle(ctx)
}
