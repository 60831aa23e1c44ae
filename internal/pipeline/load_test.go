package pipeline_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/shared/post"
	"twical/shared/store/storetest"
)

func TestGatherEndsWhenItHasEnoughOrTheInputPauses(t *testing.T) {
	withFakeClock(t, func(t *testing.T) {
		w := newWorld(t)
		in, following := pipeline.NewIngester(w.Store, 1), make(chan *pipeline.Batch, 10)
		in.Now = w.clock
		for posts := range slices.Chunk(mentionsOf("a", 1000, "Blue Atlas", 1), 100) {
			batch := in.NewBatch()
			batch.AddPosts(posts, tag)
			following <- batch
		}
		for _, want := range []int{800, 200} {
			batch := <-following
			if batch.Gather(following); batch.Counted() != want || batch.Tally().Dated != want {
				t.Errorf("gathered %d posts, with the tally %+v, want %d", batch.Counted(), batch.Tally(), want)
			}
		}
	})
}

func TestALoadStoresItsPostsWhenTheInputPausesAndNeverQueuesThem(t *testing.T) {
	withFakeClock(t, func(t *testing.T) {
		w := newWorld(t)
		posts := mentionsOf("a", 40, "Blue Atlas", 1)
		folder, in := w.folder(w.Store, pipeline.Options{}), pipeline.NewIngester(w.Store, 1)
		in.Now = w.clock
		w.must(folder.Load(t.Context(), func(_ context.Context, add func(*pipeline.Batch) error) error {
			for _, step := range []struct {
				from, to          int
				pause             time.Duration
				folded, published int
			}{{0, 5, time.Millisecond, 0, 0}, {5, 30, time.Second, 30, 0}, {30, 35, 2 * time.Minute, 35, 35}, {35, 40, 0, 35, 35}} {
				batch := in.NewBatch()
				batch.AddPosts(posts[step.from:step.to], tag)
				w.must(add(batch))
				time.Sleep(step.pause)
				if folded, published := folder.Total().Posts, int(w.status().Posts); folded != step.folded || published != step.published {
					t.Errorf("of %d posts %d are folded and %d published, want %d and %d", step.to, folded, published, step.folded, step.published)
				}
			}
			return nil
		}))
		if w.wantCalendarOf(posts); w.groups["delta/0"] {
			t.Error("the load went through the queue")
		}
	})
}

func TestAnInterruptedLoadStoresWhatItHasRead(t *testing.T) {
	w := newWorld(t)
	posts, in := chatter(3, 200, 5), pipeline.NewIngester(w.Store, 1)
	in.Now = w.clock
	ctx, interrupt := context.WithCancel(t.Context())
	_ = w.folder(w.Store, pipeline.Options{}).Load(ctx, func(_ context.Context, add func(*pipeline.Batch) error) error {
		batch := in.NewBatch()
		batch.AddPosts(posts, tag)
		w.must(add(batch))
		interrupt()
		return ctx.Err()
	})
	w.add()
	w.wantCalendarOf(posts)
}

func TestALoadEndsBesideAProcessThatAlwaysCommitsFirst(t *testing.T) {
	w := newWorld(t)
	posts, in := mentionsOf("a", 5, "Blue Atlas", 1), pipeline.NewIngester(w.Store, 1)
	in.Now = w.clock
	const hopeless = 20
	var feed []post.Post
	overtaken := storetest.Faulty(w.Store, func(c storetest.Call) storetest.Fault {
		if c.Write && slices.Contains(c.Names, "ledger/root") && len(w.entriesOn(1)) == 0 && len(feed) < hopeless {
			feed = append(feed, mentionOf(fmt.Sprint("feed", len(feed)), "Tin Garden", 2))
			w.add(feed[len(feed)-1])
		}
		return storetest.NoFault
	})
	w.must(w.folder(overtaken, pipeline.Options{}).Load(t.Context(), func(_ context.Context, add func(*pipeline.Batch) error) error {
		batch := in.NewBatch()
		batch.AddPosts(posts, tag)
		return add(batch)
	}))
	if len(feed) == 0 || len(feed) == hopeless {
		t.Errorf("the load was overtaken %d times", len(feed))
	}
	w.wantCalendarOf(slices.Concat(posts, feed))
}
