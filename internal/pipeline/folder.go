package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	"twical/internal/eventtype"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/pipeline/settings"
	"twical/internal/published"
	"twical/internal/schema"
	"twical/shared/store"
)

// Options tune a Folder. The zero value suits a local store.
type Options struct {
	// Partitions is the number of partitions that a new store gets.
	Partitions int
	// Retention is how long a post stays on a day once both that day and the UTC day of its arrival
	// have passed. 0 takes the store's setting, which is for ever unless a user has changed it.
	Retention time.Duration
	// SettleEvery is how long a day may stay unpublished when it has no new posts, and only its neighbours' posts
	// have moved its scores. 0 is an hour.
	SettleEvery time.Duration
	Pace        Pace
	// Lease, if not 0, makes Run and Settle return at once while another process is folding. A lease expires at
	// the context's deadline, or after this long if there is none.
	Lease time.Duration
	// Types, if not nil, is the type model that the store uses until it has fitted a better one.
	Types *eventtype.Model
	// Calendar is the store's calendar, if this process reads it too. They then share one cache.
	Calendar *published.Calendar
	// NodeBytes is the size of the ledger's objects, and CacheBytes how much of them stays in memory.
	// 0 is 1 MB and 32 MB.
	NodeBytes, CacheBytes int
	// Workers is how many days are counted at once. 0 is one, which takes the least memory.
	Workers int
	Now     func() time.Time
}

// Pace limits the work that one Run does besides folding new posts and publishing the near days (yesterday, today
// and the next 14). What is left waits for later runs. A zero field sets no limit.
type Pace struct {
	// FarEvery is how long a day that is not near may keep new posts unpublished.
	FarEvery time.Duration
	// FarPosts is about how many posts of such days one Run counts again. The days take turns.
	FarPosts int
	// Lookups is about how many objects are read to find deleted posts.
	Lookups int
	// Purges is how many objects are rewritten to erase deleted and expired posts.
	Purges int
	// Once the near days have BusyPosts posts, most runs publish only a preview of them. Their exact scores, and
	// all other days, are published once every TurnEvery. Such a full publish is called a turn.
	BusyPosts int
	TurnEvery time.Duration
}

// Outcome says what became of some posts and deletes.
type Outcome = ledger.Outcome

// Report says what a run did.
type Report struct {
	ledger.Outcome
	Deltas  int // folded
	Backlog int // deltas left because time ran short
	Days    int // written to the calendar
	// Stale is how many days wait to be published. Settled says that none does.
	Stale   int
	Settled bool
	// Busy says that nothing was done, since another run holds the lease.
	Busy   bool
	Newest time.Time // of all posts
}

// Folder folds deltas and publishes the calendar. It keeps only caches of a fixed size between runs,
// so a new one costs little. Calls from several goroutines take turns.
type Folder struct {
	store store.Store
	opts  Options

	mu     sync.Mutex
	ledger *ledger.Ledger
	types  typesCache
	total  ledger.Outcome
}

// NewFolder returns a Folder that has read nothing yet.
func NewFolder(s store.Store, o Options) *Folder {
	o.SettleEvery = cmp.Or(o.SettleEvery, time.Hour)
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Calendar == nil {
		o.Calendar = desk.Open(s)
	}
	return &Folder{store: s, opts: o, ledger: ledger.Open(s.Bucket, tree.Options{NodeBytes: o.NodeBytes, CacheBytes: o.CacheBytes})}
}

// Run folds the waiting deltas, applies retention, and publishes the stale days that are due.
// It migrates a store of an earlier format first. With a deadline, it stops folding when half the
// time is gone, and leaves the days that it has no time for.
func (f *Folder) Run(ctx context.Context) (report Report, err error) {
	return f.runLeased(ctx, f.opts.Pace, (*run).foldAndPublish)
}

// Settle is a Run that leaves nothing for later. The calendar is then the one that the same posts
// give in memory.
func (f *Folder) Settle(ctx context.Context) (Report, error) {
	return f.runLeased(ctx, Pace{}, (*run).settle)
}

func (r *run) settle(ctx context.Context) error {
	r.settleEvery = 0
	return r.foldAndPublish(ctx)
}

func (f *Folder) runLeased(ctx context.Context, pace Pace, job func(*run, context.Context) error) (report Report, err error) {
	if f.opts.Lease == 0 {
		return f.run(ctx, pace, job)
	}
	held, err := withLease(ctx, f.store.Table, f.opts.Now(), f.opts.Lease, func() (err error) {
		report, err = f.run(ctx, pace, job)
		return err
	})
	report.Busy = !held && err == nil
	return report, err
}

// Fold moves the waiting deltas into the ledger without publishing, which is quicker while a bulk load goes on.
func (f *Folder) Fold(ctx context.Context) (Report, error) {
	return f.run(ctx, f.opts.Pace, (*run).fold)
}

// Total returns what has become of all the deltas that this Folder has folded.
func (f *Folder) Total() Outcome {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.total
}

// run is one attempt at a job.
type run struct {
	*Folder
	report      *Report
	pace        Pace
	settleEvery time.Duration
	workers     int
	loading     bool // more posts of a bulk load are to come
	now         time.Time
	// started and deadline are on the real clock.
	started, deadline time.Time

	settings   settings.Settings
	model      *eventtype.Model
	unreadable error // a damaged delta's error; the other deltas are still folded
}

func (f *Folder) run(ctx context.Context, pace Pace, job func(*run, context.Context) error) (report Report, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer func() { f.total.Add(report.Outcome) }()
	pace.FarPosts, pace.Lookups, pace.Purges = cmp.Or(pace.FarPosts, math.MaxInt), cmp.Or(pace.Lookups, math.MaxInt), cmp.Or(pace.Purges, tree.PurgeAll)
	deadline, _ := ctx.Deadline()
	for started, misses, missedAt := time.Now(), 0, int64(0); ; {
		r := &run{Folder: f, report: &report, pace: pace, workers: max(f.opts.Workers, 1), settleEvery: f.opts.SettleEvery, now: f.opts.Now(), started: started, deadline: deadline}
		if err = r.begin(ctx); f.ledger.Seq() != missedAt {
			misses = 0
		}
		if err == nil {
			err = job(r, ctx)
		}
		switch {
		case errors.Is(err, store.ErrConflict): // another process got ahead
		case !errors.Is(err, store.ErrNotFound):
			report.Newest, report.Stale = f.ledger.Latest.Newest(), len(f.ledger.Stale)
			report.Settled = err == nil && report.Stale+report.Backlog == 0 && !f.ledger.Waiting
			return report, errors.Join(err, r.unreadable)
		case misses == maxMisses:
			return report, fmt.Errorf("%w; restore the store from a backup, or ingest into a new one", err)
		default:
			misses, missedAt = misses+1, f.ledger.Seq()
		}
	}
}

// An object may be missing only because another process has just replaced it, so a job then tries again. After
// maxMisses misses with no commit in between, the store is taken to be damaged.
const maxMisses = 5

// begin reads the ledger and then the settings. That order ensures that a later commit never has older settings
// than an earlier one.
func (r *run) begin(ctx context.Context) error {
	if err := r.ledger.Sync(ctx); err != nil {
		return err
	}
	var err error
	r.settings, err = settings.Require(ctx, r.store.Table, r.opts.Partitions)
	switch {
	case errors.Is(err, schema.ErrOldVersion) || err == nil && r.settings.Migrating:
		_, err = r.migrate(ctx, r.store, true)
		return cmp.Or(err, store.ErrConflict) // a conflict makes the run start again, on the migrated store
	case err != nil:
		return err
	case r.settings.Copying:
		return errors.New("another store is being copied into this one: if that was cut short, run 'twical copy' again")
	case r.opts.Types != nil:
		if err := setBaseTypes(ctx, r.store, &r.settings, r.opts.Types); err != nil {
			return err
		}
		r.opts.Types = nil
	}
	if r.ledger.Seq() == 0 {
		return r.checkNew(ctx)
	}
	return nil
}

// checkNew fails if a store has a calendar but no ledger. It would look like a new store, and a fold would wipe
// its calendar.
func (r *run) checkNew(ctx context.Context) error {
	status, err := r.opts.Calendar.Status(ctx)
	if err != nil || status.LastFold.IsZero() {
		return err
	}
	if err := r.ledger.Sync(ctx); err != nil || r.ledger.Seq() > 0 {
		return cmp.Or(err, store.ErrConflict)
	}
	return schema.About("ledger/root", store.ErrNotFound)
}

// hasTime reports whether less than a share of the time until the deadline is gone.
func (r *run) hasTime(share float64) bool {
	return r.deadline.IsZero() || time.Since(r.started).Seconds() < share*r.deadline.Sub(r.started).Seconds()
}

// commit stores the ledger's changes. Purging waits for the last commit of a run.
func (r *run) commit(ctx context.Context) error { return r.ledger.Commit(ctx, 0) }

// commitIfLarge bounds the memory that uncommitted rows take.
func (r *run) commitIfLarge(ctx context.Context) error {
	if r.ledger.BufferedBytes() < commitBytes {
		return nil
	}
	return r.commit(ctx)
}

// foldAndPublish is the job of Run. When the near days are busy it publishes a preview of them first, so that
// they do not wait for the work on old deletes and on other days.
func (r *run) foldAndPublish(ctx context.Context) (err error) {
	if err := r.foldNew(ctx); err != nil {
		return err
	}
	if r.model, err = r.types.serving(ctx, r.store.Bucket, r.settings); err != nil {
		return err
	}
	if err := r.ledger.ReadDays(ctx); err != nil {
		return err
	}
	r.markAllIfSettingsChanged()
	busy := r.isBusy()
	previewOnly := busy && r.now.Sub(r.ledger.Chores.TurnAt).Abs() < r.pace.TurnEvery
	if busy {
		if err := r.preview(ctx); err != nil {
			return err
		}
	}
	if busy && !previewOnly {
		// A turn leaves most of the work on old deletes to the other runs, so that it ends before the next is due.
		r.pace.Lookups, r.pace.Purges = r.pace.Lookups/8+1, r.pace.Purges/8+1
	}
	if err := r.resumeDeletes(ctx); err != nil {
		return err
	}
	if previewOnly {
		return r.purge(ctx)
	}
	if err := r.expire(ctx); err != nil {
		return err
	}
	return r.publish(ctx)
}

// purge erases from the bucket what has been taken back or has expired, as far as the pace allows.
func (r *run) purge(ctx context.Context) error {
	if !r.ledger.NeedsPurge() {
		return nil
	}
	return r.commitAlways(ctx, r.pace.Purges, func() {})
}
