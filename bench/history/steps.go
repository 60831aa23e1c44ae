//go:build linux

package main

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"twical/bench/internal/crowd"
	"twical/internal/count"
	"twical/internal/garbage"
	"twical/internal/nlp"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/paced"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/sqlite"
	"twical/shared/store/storetest"
)

var steps = map[string]func(*world, context.Context) error{
	"build": (*world).build, "add-ten": (*world).addTen, "start": (*world).start, "serve": (*world).serve,
	"fill-fortnight": (*world).fillFortnight, "queue-firehose": (*world).queueFirehose,
	"cold-idle": (*world).coldIdle, "cold-fold": (*world).coldFold,
}

// end is when every history ends.
var end = time.Date(2026, time.June, 1, 18, 0, 0, 0, time.UTC)

// world is a store on SQLite, with a crowd that posts to it and a clock.
type world struct {
	db    *sqlite.DB
	store store.Store
	crowd *crowd.Crowd
	now   time.Time

	mu    sync.Mutex
	calls map[string]int // objects and items, by method
}

func openWorld(ctx context.Context, dir string) (w *world, err error) {
	// Each step has its own seed, so that its posts are new to the store.
	w = &world{crowd: crowd.New(uint64(time.Now().UnixNano())), now: end, calls: map[string]int{}}
	if w.db, err = sqlite.Create(ctx, dir); err != nil {
		return nil, err
	}
	w.store = storetest.Faulty(w.db.Store(), func(c storetest.Call) storetest.Fault {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.calls[c.Method] += len(c.Names)
		return storetest.NoFault
	})
	return w, nil
}

func (w *world) folder(pace pipeline.Pace) *pipeline.Folder {
	return pipeline.NewFolder(w.store, pipeline.Options{Pace: pace, Now: func() time.Time { return w.now }})
}

// queue spreads so many calls of add over some time, in batches.
func (w *world) queue(ctx context.Context, n int, over time.Duration, add func(*pipeline.Batch)) error {
	batch := pipeline.NewIngester(w.store, 0).NewBatch()
	for i := range n {
		w.now = w.now.Add(over / time.Duration(n))
		if add(batch); batch.Counted() == 1000 || i == n-1 {
			if err := batch.Commit(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

// stream queues what some posts of a stream leave: those that count, and the deletes of a tenth of all.
func (w *world) stream(ctx context.Context, posts int, over time.Duration) error {
	return w.queue(ctx, posts, over, func(b *pipeline.Batch) {
		if w.crowd.Float64() < crowd.CountedShare {
			w.crowd.Add(&b.Posts, w.now)
		}
		if w.crowd.IntN(10) == 0 {
			w.crowd.Delete(&b.Posts, w.now, *days)
		}
	})
}

// build leaves out the deletes, which would only slow it.
func (w *world) build(ctx context.Context) error {
	w.now, w.crowd = end.AddDate(0, 0, -*days), crowd.New(1)
	f := w.folder(pipeline.Pace{})
	for range *days {
		err := w.queue(ctx, int(float64(*posts)*crowd.CountedShare), 24*time.Hour, func(b *pipeline.Batch) { w.crowd.Add(&b.Posts, w.now) })
		if err == nil {
			_, err = f.Fold(ctx)
		}
		if err != nil {
			return err
		}
	}
	_, err := f.Settle(ctx)
	return err
}

// addTen adds ten posts about the coming days and settles, as 'twical ingest' does.
func (w *world) addTen(ctx context.Context) error {
	err := w.queue(ctx, 10, time.Second, func(b *pipeline.Batch) {
		w.crowd.AddAbout(&b.Posts, w.now, post.DayOf(end)+post.Day(b.Counted()))
	})
	if err == nil {
		_, err = w.folder(pipeline.Pace{}).Settle(ctx)
	}
	return err
}

// start does what a server does until it has given its first answer.
func (w *world) start(ctx context.Context) error { return w.readWeek(ctx, desk.Open(w.store)) }

func (w *world) readWeek(ctx context.Context, r calendar.Reader) error {
	today := post.DayOf(w.now)
	week, err := r.Events(ctx, calendar.Query{From: today, To: today + 6, Top: 10})
	if err == nil && len(week.Days) == 0 {
		return fmt.Errorf("the week from %s is empty", today)
	}
	return err
}

// serve follows the stream for an hour in three runs, with the taggers in memory, and then settles.
func (w *world) serve(ctx context.Context) error {
	garbage.AimAt(garbage.ServerHeap)
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	tagger.Tag(&post.Post{Text: "Blue Atlas plays Harbor Hall tomorrow", CreatedAt: w.now})
	defer runtime.KeepAlive(tagger)
	published := desk.Open(w.store)
	f := pipeline.NewFolder(w.store, pipeline.Options{Pace: pipeline.LivePace, Calendar: published, Now: func() time.Time { return w.now }})
	for range 3 {
		if err := w.stream(ctx, *posts/24/3, time.Hour/3); err != nil {
			return err
		}
		if _, err := f.Run(ctx); err != nil {
			return err
		}
		if err := w.readWeek(ctx, published); err != nil {
			return err
		}
	}
	_, err := f.Settle(ctx)
	return err
}

// fillFortnight gives each near day more posts than are ever counted, as 6,000 posts a second do.
func (w *world) fillFortnight(ctx context.Context) error {
	f := w.folder(pipeline.Pace{})
	for day := post.DayOf(end) - 1; day <= post.DayOf(end)+14; day++ {
		err := w.queue(ctx, count.MaxDayPosts*3/2, time.Second, func(b *pipeline.Batch) { w.crowd.AddAbout(&b.Posts, w.now, day) })
		if err == nil {
			_, err = f.Fold(ctx)
		}
		if err != nil {
			return err
		}
	}
	_, err := f.Settle(ctx)
	return err
}

// deployed is the pace of a deployment that holds a month of 6,000 posts a second.
var deployed = paced.PaceFor(2e9)

func (w *world) queueFirehose(ctx context.Context) error {
	return w.stream(ctx, 6000*180, 3*time.Minute)
}

// coldIdle is all that a new process must do before it can fold.
func (w *world) coldIdle(ctx context.Context) error {
	_, err := w.folder(deployed).Run(ctx)
	return err
}

// coldFold folds and publishes the queued posts in a new process.
func (w *world) coldFold(ctx context.Context) error {
	w.now = w.now.Add(3 * time.Minute)
	did, err := w.folder(deployed).Run(ctx)
	fmt.Printf("%d posts, %d taken back, %d days written; %v\n", did.Posts, did.TakenBack, did.Days, w.calls)
	return err
}
