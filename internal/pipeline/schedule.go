package pipeline

import (
	"context"
	"sync"
	"time"

	"twical/internal/eventtype"
)

const (
	// pollEvery is how soon the posts and settings of other processes are noticed.
	pollEvery = time.Second
	// After a run, the Scheduler rests restFactor times as long as the run took, so that folding leaves most of a
	// core free.
	restFactor       = 3
	minRest, maxRest = 100 * time.Millisecond, time.Minute
	failureRest      = 5 * time.Second
	fitEvery         = time.Hour
)

// LivePace is the pace of a Scheduler. It keeps the near days fresh while posts pour in. The other days catch up
// when the posts pause.
var LivePace = Pace{FarPosts: 1_000_000, BusyPosts: 100_000, TurnEvery: 10 * time.Minute}

// Scheduler runs a Folder and the types job inside one process, as schedules do on AWS.
type Scheduler struct {
	folder *Folder
	wake   chan struct{}
}

// NewScheduler returns the Scheduler of a Folder.
func NewScheduler(f *Folder) *Scheduler { return &Scheduler{f, make(chan struct{}, 1)} }

// Wake says that there are new deltas. It does not block.
func (s *Scheduler) Wake() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Run folds as posts come, settles when they pause, and fits types hourly, until the context ends.
// It passes each failure to failed, perhaps from two goroutines, and tries again.
func (s *Scheduler) Run(ctx context.Context, failed func(error)) {
	report := func(err error) {
		if err != nil && ctx.Err() == nil {
			failed(err)
		}
	}
	var fits sync.WaitGroup
	defer fits.Wait()
	fits.Go(func() {
		for sleep(ctx, fitEvery, nil) {
			report(s.folder.FitBeside(ctx))
		}
	})

	for quiet := false; ; {
		start := time.Now()
		did, err := s.folder.run(ctx, LivePace, (*run).foldAndPublish)
		// Settle only once two runs in a row have found nothing to do.
		idle := did.Deltas+did.Days == 0
		if err == nil && quiet && idle {
			_, err = s.folder.Settle(ctx)
		}
		report(err)
		quiet = idle
		rest := min(max(restFactor*time.Since(start), minRest), maxRest)
		if err != nil {
			rest = max(rest, failureRest)
		}
		if !sleep(ctx, rest, nil) || !sleep(ctx, pollEvery-rest, s.wake) {
			return
		}
	}
}

// FitBeside fits types on one core, while other goroutines use the Folder. They wait only while it draws its sample,
// which takes several times the memory of the rest of the fit.
func (f *Folder) FitBeside(ctx context.Context) error {
	f.mu.Lock()
	unlock := sync.OnceFunc(f.mu.Unlock)
	defer unlock()
	_, err := FitTypes(ctx, f.store, FitOptions{Options: eventtype.Options{Workers: 1, Progress: func(int, int) { unlock() }}})
	return err
}

// sleep waits for a time or a signal, and reports whether the context is still live.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	case <-wake:
	}
	return ctx.Err() == nil
}
