package twical

import (
	"context"
	"errors"
	"fmt"
	"time"

	"twical/internal/alert"
	"twical/internal/eventtype"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/store"
	"twical/shared/store/memory"
)

// ErrNoStore is the error of Open for a place that holds no store.
var ErrNoStore = errors.New("there is no store")

// Store is a calendar that is kept, and that grows as posts are added. It is safe for concurrent
// use, and several processes may use one store at a time. Close it when done.
type Store struct {
	calendar.Desk

	storage store.Store
	close   func() error
	// deployed is true if a Worker, and not this Store, puts posts on the calendar.
	deployed bool

	tagger    *Tagger
	types     *eventtype.Model // nil unless Options.Models is given
	ingester  *pipeline.Ingester
	folder    *pipeline.Folder
	scheduler *pipeline.Scheduler
	alerts    *alert.Alerts
}

// Open opens the store that is kept in some place, and migrates it if it is in an earlier format.
// The usual place is sqlite.Folder("name"), of the package twical/shared/store/sqlite.
func Open(ctx context.Context, place store.Opener, o Options) (*Store, error) {
	if err := checkModelFolder(o.Models); err != nil { // before a store is made
		return nil, err
	}
	storage, release, err := place(ctx)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrNoStore
	} else if err != nil {
		return nil, err
	}
	s, err := OpenOn(storage, o)
	if err == nil {
		err = s.migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, release())
	}
	s.close = release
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

// OpenDeployed is like OpenOn, for a store whose calendar Workers keep. What is added or changed
// reaches that calendar at their next Fold. The topic is the one that they send alerts to.
func OpenDeployed(storage store.Store, topic AlertSender, o Options) (*Store, error) {
	s, err := OpenOn(storage, o)
	if err == nil {
		s.deployed, s.alerts.Topic = true, topic
	}
	return s, err
}

// OpenOn returns the store that is kept in any table and bucket. If that is in an earlier format,
// the first Settle migrates it.
func OpenOn(storage store.Store, o Options) (*Store, error) {
	tagger, err := NewTagger(o)
	if err != nil {
		return nil, err
	}
	var types *eventtype.Model
	if o.Models != "" { // otherwise the store keeps the type model that it has
		if types, err = eventtype.Load(o.Models); err != nil {
			return nil, err
		}
	}
	return newStore(storage, desk.Open(storage), tagger, types, 0), nil
}

func newStore(storage store.Store, published *published.Calendar, tagger *Tagger, types *eventtype.Model, partitions int) *Store {
	s := &Store{
		Desk: published, storage: storage, close: func() error { return nil }, tagger: tagger, types: types,
		ingester: pipeline.NewIngester(storage, partitions),
		folder:   pipeline.NewFolder(storage, pipeline.Options{Types: types, Calendar: published}),
		alerts:   &alert.Alerts{Table: storage.Table, Desk: published, Now: time.Now},
	}
	s.scheduler = pipeline.NewScheduler(s.folder)
	if tagger != nil {
		s.ingester.Models = tagger.models.Versions()
	}
	return s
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

// ErrNotMigrated is the error for a deployment's store that is in an earlier format until its next fold.
var ErrNotMigrated = schema.ErrOldVersion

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
