package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"twical/internal/eventtype"
	"twical/internal/pipeline/internal/wire"
	"twical/internal/pipeline/settings"
	"twical/shared/store"
)

// Options tune a Folder. The zero value suits a local store.
type Options struct {
	// Partitions is the count that the store must have, or that a new one gets. 0 takes the store's.
	Partitions int
	// Retention is how long a post counts after the UTC day on which it was folded. 0 is for ever.
	Retention time.Duration
	// SettleEvery is how often all days are ranked again while posts arrive. 0 is an hour.
	SettleEvery time.Duration
	// Types serves until the store has fitted a better model. Nil is the shipped one.
	Types *eventtype.Model
	Now   func() time.Time
}

// Report says what a run did.
type Report struct {
	Deltas int // folded
	// Posts are new and Duplicates were not, counted once in each partition that they reach.
	Posts, Duplicates int
	Backlog           int // deltas left because time ran short
	Days              int // published
	Settled           bool
	Newest            time.Time // of all posts, if the run has partition 0
}

// Folder folds deltas and publishes the calendar. Keep one for as long as the process lives: it
// holds its partitions in memory, and reads only what other processes have added. Calls from
// several goroutines take turns.
type Folder struct {
	store store.Store
	opts  Options

	mu         sync.Mutex
	partitions map[int]*partition
	types      typesCache
}

// NewFolder returns a Folder that has read nothing yet.
func NewFolder(s store.Store, o Options) *Folder {
	o.SettleEvery = cmp.Or(o.SettleEvery, time.Hour)
	if o.Now == nil {
		o.Now = time.Now
	}
	return &Folder{store: s, opts: o, partitions: map[int]*partition{}}
}

// Run folds the given partitions, or all, and applies retention. If partition 0 is among them it
// then publishes the days that changed, or all days when a settle is due. Otherwise it exports
// their shortlists for the run that has partition 0, which is best started last.
// With a deadline, it stops folding when half the time is gone.
func (f *Folder) Run(ctx context.Context, partitions ...int) (Report, error) {
	return f.run(ctx, partitions, (*run).foldAndPublish)
}

// Settle folds every partition in this process, and ranks all days again unless that would change nothing.
func (f *Folder) Settle(ctx context.Context) (Report, error) {
	return f.run(ctx, nil, func(r *run, ctx context.Context) error {
		r.settleEvery = 0
		return r.foldAndPublish(ctx)
	})
}

// Fold folds every partition and publishes nothing, which is quicker while a bulk load goes on.
func (f *Folder) Fold(ctx context.Context) (Report, error) { return f.run(ctx, nil, (*run).fold) }

// run is one attempt at a job.
type run struct {
	*Folder
	report      *Report
	settleEvery time.Duration

	progress    progress
	progressTag string
	settings    settings.Settings
	own         []*partition
	unreadable  error // about a delta, which must not hold up the others
}

// maxMisses is how often a job may find that another has removed what it was about to read.
const maxMisses = 5

func (f *Folder) run(ctx context.Context, numbers []int, job func(*run, context.Context) error) (report Report, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for misses := 0; ; {
		r := &run{Folder: f, report: &report, settleEvery: f.opts.SettleEvery}
		if err = r.begin(ctx, numbers); err == nil {
			err = job(r, ctx)
		}
		switch {
		case errors.Is(err, store.ErrConflict): // another process got ahead
		case !errors.Is(err, store.ErrNotFound):
			return report, errors.Join(err, r.unreadable)
		case misses == maxMisses:
			return report, fmt.Errorf("%w; restore the store from a backup, or ingest into a new one", err)
		default:
			misses++
		}
	}
}

// begin reads the progress before anything else, which claim relies on.
func (r *run) begin(ctx context.Context, numbers []int) (err error) {
	if r.progressTag, err = wire.LoadJSON(ctx, r.store.Bucket, progressName, wire.Progress, &r.progress); err != nil {
		return err
	}
	if r.settings, err = settings.Require(ctx, r.store.Table, r.opts.Partitions); err != nil {
		return err
	}
	n := r.settings.Partitions
	if r.settings.MovingFrom != 0 {
		return fmt.Errorf("the store is being repartitioned: if that was cut short, run 'twical repartition %d' again", n)
	}
	if len(r.progress.Done) != n {
		r.progress.Claimed, r.progress.Done = make([]int64, n), make([]int64, n)
	}
	maps.DeleteFunc(r.partitions, func(_ int, p *partition) bool { return p.of != n })
	if len(numbers) == 0 {
		for number := range n {
			numbers = append(numbers, number)
		}
	}
	for _, number := range numbers {
		if number < 0 || number >= n {
			return fmt.Errorf("there is no partition %d: the store has %d, numbered from 0", number, n)
		}
		if r.partitions[number] == nil {
			r.partitions[number] = newPartition(r.store.Bucket, number, n)
		}
		r.own = append(r.own, r.partitions[number])
	}
	return nil
}

// ownPartition returns the partition with that number, or nil if this run does not have it.
func (r *run) ownPartition(number int) *partition {
	for _, p := range r.own {
		if p.number == number {
			return p
		}
	}
	return nil
}

func (r *run) foldAndPublish(ctx context.Context) error {
	if err := r.fold(ctx); err != nil {
		return err
	}
	for _, p := range r.own {
		if err := r.expire(ctx, p); err != nil {
			return err
		}
	}
	v, err := r.view(ctx)
	if err != nil {
		return err
	}
	if len(r.own) < r.settings.Partitions {
		for _, p := range r.own {
			if err := r.export(ctx, v, p); err != nil {
				return err
			}
		}
	}
	if r.ownPartition(0) == nil {
		return nil
	}
	return r.publish(ctx, v)
}
