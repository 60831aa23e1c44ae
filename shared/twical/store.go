package twical

import (
	"context"
	"errors"
	"fmt"

	"twical/internal/deployment"
	"twical/internal/eventtype"
	"twical/internal/pipeline"
	"twical/internal/pipeline/published"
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
	calendar.Reader

	storage store.Store
	close   func() error
	// deployed says that Lambda functions, not this process, put posts on the calendar.
	deployed bool

	tagger    *Tagger
	types     *eventtype.Model
	ingester  *pipeline.Ingester
	folder    *pipeline.Folder
	scheduler *pipeline.Scheduler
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
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.close = db.Close
	return s, nil
}

// OpenTemporary returns an empty store that is gone once it is closed.
func OpenTemporary(o Options) (*Store, error) { return OpenOn(memory.New(), o) }

// OpenStack opens the store of the deployment whose CloudFormation stack has that name, with the
// user's AWS credentials. What is added or changed reaches its calendar within a few minutes.
func OpenStack(ctx context.Context, name string, o Options) (*Store, error) {
	d, err := deployment.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	s, err := OpenOn(d.Store, o)
	if err == nil {
		s.deployed = true
	}
	return s, err
}

// OpenOn returns the store that is kept in any table and bucket.
func OpenOn(storage store.Store, o Options) (*Store, error) {
	s := &Store{Reader: published.NewReader(storage.Table), storage: storage, close: func() error { return nil }}
	var err error
	if s.tagger, err = NewTagger(o); err != nil {
		return nil, err
	}
	if s.types, err = eventtype.Load(o.Models); err != nil {
		return nil, err
	}
	s.ingester = pipeline.NewIngester(storage.Table, 0)
	s.ingester.Models = s.tagger.models.Versions()
	s.folder = pipeline.NewFolder(storage, pipeline.Options{Types: s.types})
	s.scheduler = pipeline.NewScheduler(s.folder)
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

// Repartition splits the store's counts into another number of partitions. The calendar stays the
// same, and stays readable meanwhile. If it is cut short, call it again.
func (s *Store) Repartition(ctx context.Context, partitions int) error {
	return pipeline.Repartition(ctx, s.storage, partitions)
}
