package pipeline_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"twical/internal/pipeline"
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

func TestALoadFoldsOnlyOnceDeltasPileUp(t *testing.T) {
	withFakeClock(t, func(t *testing.T) {
		w := newWorld(t)
		posts := mentionsOf("a", 40, "Blue Atlas", 1)
		folder := w.folder(w.Store, pipeline.Options{})
		w.must(folder.Load(t.Context(), func(context.Context) error {
			for _, step := range []struct{ from, to, folded int }{{0, 5, 0}, {5, 35, 35}, {35, 40, 35}} {
				for _, p := range posts[step.from:step.to] {
					w.ingest(p)
				}
				if time.Sleep(2500 * time.Millisecond); folder.Total().Posts != step.folded {
					t.Errorf("after %d deltas %d are folded, want %d", step.to, folder.Total().Posts, step.folded)
				}
			}
			return nil
		}))
		if folded := folder.Total().Posts; folded != len(posts) {
			t.Errorf("the load ended with %d of %d posts folded", folded, len(posts))
		}
	})
}
