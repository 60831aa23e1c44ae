package pipeline_test

import (
	"errors"
	"testing"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/store/storetest"
)

func TestAnIngestThatMissedARepartitionLosesNothing(t *testing.T) {
	w, posts := newWorld(t), chatter(5, 60, 3)
	in := pipeline.NewIngester(w.Store, 8)
	in.Now = w.clock
	for i := range posts {
		batch := in.NewBatch()
		batch.AddPosts(posts[i:i+1], tag)
		if w.must(batch.Commit(t.Context())); i == 10 {
			w.must(pipeline.Repartition(t.Context(), w.Store, 1))
		}
	}
	w.add()
	w.wantCalendarOf(posts)
}

func TestARepartitionThatWasOvertakenRefuses(t *testing.T) {
	for pausedAt := 2; pausedAt <= 3; pausedAt++ {
		w, posts, calls := newWorld(t), chatter(5, 30, 3), 0
		w.add(posts...)
		paused := storetest.Faulty(w.Store, func(storetest.Call) storetest.Fault {
			if calls++; calls == pausedAt {
				w.must(errors.Join(pipeline.Repartition(t.Context(), w.Store, 4), pipeline.Repartition(t.Context(), w.Store, 2)))
			}
			return storetest.NoFault
		})
		err := pipeline.Repartition(t.Context(), paused, 4)
		if chosen, _ := settings.Load(t.Context(), w.Table); !errors.Is(err, pipeline.ErrRepartitioned) || chosen.Partitions != 2 {
			t.Fatalf("paused at call %d, it gave %v and left %d partitions", pausedAt, err, chosen.Partitions)
		}
		w.add()
		w.wantCalendarOf(posts)
	}
}
