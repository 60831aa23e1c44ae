//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"twical/bench/internal/crowd"
	"twical/internal/garbage"
	"twical/internal/mention"
	"twical/internal/nlp"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/sqlite"
)

var steps = map[string]func(*world, context.Context) error{
	"build": (*world).build, "add-ten": (*world).addTen, "start": (*world).start, "serve": (*world).serve,
}

// end is when every history ends.
var end = time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC)

// world is a store on SQLite, with a crowd that posts to it and a clock.
type world struct {
	db    *sqlite.DB
	store store.Store
	crowd *crowd.Crowd
	now   time.Time
}

func history() crowd.History { return crowd.History{End: end, Days: *days, PostsADay: *posts} }

func openWorld(ctx context.Context, dir string) (*world, error) {
	db, err := sqlite.Create(ctx, dir)
	if err != nil {
		return nil, err
	}
	// Each step has its own seed, so that its posts are new to the store.
	return &world{db: db, store: db.Store(), crowd: history().After(uint64(time.Now().UnixNano())), now: end}, nil
}

func (w *world) clock() time.Time { return w.now }

func (w *world) build(ctx context.Context) error {
	return crowd.Load(ctx, w.store, pipeline.Options{}, end, history().Play)
}

// addTen adds ten posts about the coming days, as 'twical ingest' does.
func (w *world) addTen(ctx context.Context) error {
	return crowd.Load(ctx, w.store, pipeline.Options{}, end, func(at func(time.Time) *mention.Batch) {
		for i := range 10 {
			now := end.Add(time.Duration(i) * time.Second)
			w.crowd.AddAbout(at(now), now, post.DayOf(end)+post.Day(i))
		}
	})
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

// serve follows the stream for an hour in three runs, and then settles. All the while the taggers are in
// memory, and the hourly fit of types goes on.
func (w *world) serve(ctx context.Context) error {
	garbage.AimAt(garbage.ServerHeap)
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	tagger.Tag(&post.Post{Text: "Blue Atlas plays Harbor Hall tomorrow", CreatedAt: w.now})
	defer runtime.KeepAlive(tagger)
	published := desk.Open(w.store)
	f := pipeline.NewFolder(w.store, pipeline.Options{Pace: pipeline.LivePace, Calendar: published, Now: w.clock})
	batch := pipeline.NewIngester(w.store, 0).NewBatch()
	var fit errgroup.Group
	fit.Go(func() error { return f.FitBeside(ctx) })
	for range 3 {
		w.now = w.crowd.Stream(&batch.Posts, *posts/24/3, w.now, 24*time.Hour/time.Duration(*posts))
		if err := batch.Commit(ctx); err != nil {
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
	return errors.Join(err, fit.Wait())
}
