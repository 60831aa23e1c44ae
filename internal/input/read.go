package input

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"twical/shared/post"
)

// maxBytesInFlight bounds the records that are read but not yet collected, on any number of cores.
const maxBytesInFlight = 3 * MaxRecordBytes

// Read decodes the files' posts in batches on every core. It calls newWorker once for each core,
// gives each batch to one of the functions so made, and passes their results to collect, if that
// is not nil, in input order and on the caller's goroutine.
//
// A batch holds deletes too, and is never empty. Its slice is reused once collect has returned;
// the strings of its posts are safe to keep. Memory does not grow with the input.
//
// Bad records and files are reported and counted, and reading goes on. The error is that of a
// worker, of collect or of ctx or, under Options.Strict, a Problem.
func Read[R any](ctx context.Context, files []File, opts Options,
	newWorker func() func([]post.Post) (R, error), collect func(R) error,
) (Summary, error) {
	type job struct {
		*batch
		result R
		err    error
		done   chan struct{}
	}
	cores := runtime.GOMAXPROCS(0)
	todo, ordered := make(chan *job, 4*cores), make(chan *job, 4*cores)
	room := semaphore.NewWeighted(maxBytesInFlight)
	if opts.Upload {
		room = semaphore.NewWeighted(MaxRecordBytes + 2*batchBytes)
	}

	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	for range cores {
		work := newWorker()
		workers.Go(func() {
			decoder := NewDecoder(opts)
			for j, ok := receive(ctx, todo); ok; j, ok = receive(ctx, todo) {
				if j.decode(decoder); len(j.posts) > 0 {
					j.result, j.err = work(j.posts)
				}
				close(j.done)
			}
		})
	}
	// Nothing waits for this goroutine, since a read from a pipe cannot be interrupted.
	go func() {
		defer close(ordered)
		s := scanner{ctx: ctx, opts: &opts, send: func(b *batch) {
			j := &job{batch: b, done: make(chan struct{})}
			if room.Acquire(ctx, int64(len(b.data))) == nil {
				offer(ctx, ordered, j)
				offer(ctx, todo, j)
			}
		}}
		s.scanAll(files)
	}()

	counts := tally{opts: &opts}
	for j, ok := receive(ctx, ordered); ok; j, ok = receive(ctx, ordered) {
		if receive(ctx, j.done); ctx.Err() != nil {
			break
		}
		if j.err == nil && collect != nil && len(j.posts) > 0 {
			j.err = collect(j.result)
		}
		if j.err == nil {
			j.err = counts.add(j.batch)
		}
		if j.err != nil {
			return counts.Summary, j.err
		}
		room.Release(int64(len(j.data)))
		j.recycle()
	}
	return counts.Summary, ctx.Err()
}

// Each calls visit with every post in input order. The pointer is valid only during the call.
func Each(ctx context.Context, files []File, opts Options, visit func(*post.Post) error) (Summary, error) {
	pass := func(posts []post.Post) ([]post.Post, error) { return posts, nil }
	return Read(ctx, files, opts,
		func() func([]post.Post) ([]post.Post, error) { return pass },
		func(posts []post.Post) error {
			for i := range posts {
				if err := visit(&posts[i]); err != nil {
					return err
				}
			}
			return nil
		})
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok && ctx.Err() == nil
}

func offer[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

// tally counts finished batches in input order, reports their problems and judges each file.
type tally struct {
	Summary
	opts *Options
}

func (t *tally) add(b *batch) error {
	f := b.file
	t.Posts += b.read
	t.Deletes += b.deletes
	t.Unmatched += b.unmatched
	t.Withheld += b.withheld
	if t.opts.Progress != nil {
		t.opts.Progress(b.doneBytes, b.totalBytes)
	}
	for _, p := range b.problems {
		if err := t.report(f, p); err != nil {
			return err
		}
	}
	f.emptyRun += len(b.records)
	if f.bytesWithoutPost += int64(len(b.data)); len(b.posts)+b.unmatched+b.withheld > 0 {
		f.badRun, f.emptyRun, f.bytesWithoutPost = 0, 0, 0
	}
	f.hasPosts, f.hasWithheld = f.hasPosts || len(b.posts)+b.unmatched > 0, f.hasWithheld || b.withheld > 0
	switch {
	case f.bytesWithoutPost > maxBytesWithoutPost:
		return t.report(f, Problem{File: f.name, Err: errBytesWithoutPost, Fatal: true})
	case f.badRun >= maxBadRun:
		return t.report(f, Problem{File: f.name, Err: errBadRun, Fatal: true})
	case f.emptyRun >= maxEmptyRun:
		return t.report(f, Problem{File: f.name, Err: errEmptyRun, Fatal: true})
	case b.last && !f.hasPosts && f.hasWithheld:
		return t.report(f, Problem{File: f.name, Err: errOnlyWithheld, Fatal: true})
	case b.last && !f.hasPosts:
		return t.report(f, Problem{File: f.name, Err: errNoPosts, Fatal: true})
	}
	return nil
}

func (t *tally) report(f *fileState, p Problem) error {
	switch {
	case f.givenUp.Load():
		return nil
	case p.Warning:
	case p.Fatal || errors.Is(p.Err, errDateOrder) && f.isTable:
		// An unclear order of day and month fails the whole table. Skipping just those rows would keep only the
		// days after the 12th, and give a calendar that looks complete but is not.
		p.Fatal = true
		f.givenUp.Store(true)
		t.FailedFiles++
	default:
		t.Skipped++
		f.badRun++
	}
	if t.opts.Strict && !p.Warning {
		return p
	}
	if t.opts.Report != nil {
		t.opts.Report(p)
	}
	return nil
}
