package pipeline_test

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"twical/internal/pipeline"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/storetest"
)

func wantMessage(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one that says %q", err, part)
		}
	}
}

// dyingAfter returns a view of a store on which so many calls succeed, and no more.
func dyingAfter(s store.Store, survived int) store.Store {
	var calls atomic.Int64
	return storetest.Faulty(s, func(storetest.Call) storetest.Fault {
		if calls.Add(1) > int64(survived) {
			return storetest.Refused
		}
		return storetest.NoFault
	})
}

func TestAChangedPartitionCountIsRefused(t *testing.T) {
	w, posts := newWorld(t), chatter(4, 10, 2)
	w.ingest(posts...)
	wantMessage(t, w.tryIngest(w.Table, 4, posts), "is 1, not 4", "twical repartition 4")
	_, err := w.folder(w.Store, pipeline.Options{Partitions: 4}).Run(t.Context())
	wantMessage(t, err, "twical repartition 4")
	_, err = w.folder(w.Store, pipeline.Options{}).Run(t.Context(), 1)
	wantMessage(t, err, "no partition 1")
}

func TestRepartitionSurvivesACrashAtAnyCall(t *testing.T) {
	posts := chatter(5, 40, 2)
	for survived, crashed := 0, true; crashed; survived++ {
		w := newWorld(t)
		f := w.folder(w.Store, pipeline.Options{})
		in := pipeline.NewIngester(w.Table, 0) // stays warm throughout
		in.Now = w.clock
		send := func(posts []post.Post, skipped int) {
			batch := in.NewBatch()
			batch.AddPosts(posts, tag)
			batch.Skip(skipped)
			w.must(batch.Commit(t.Context()))
		}
		w.must(pipeline.Repartition(t.Context(), w.Store, 2))
		send(posts[:20], 3)
		w.run(f)
		send(posts[15:30], 1)

		crashed = pipeline.Repartition(t.Context(), dyingAfter(w.Store, survived), 3) != nil
		send(posts[25:], 0)
		if _, err := f.Run(t.Context()); err != nil {
			wantMessage(t, err, "run 'twical repartition 3' again")
		}
		w.must(pipeline.Repartition(t.Context(), w.Store, 3))
		w.settle(f)
		w.wantCalendarOf(posts)
		if s := w.status(); s.Skipped != 4 || len(w.objects("log/2/")) > 0 || len(w.objects("log/3/")) == 0 {
			t.Fatalf("after a crash at call %d, %d are skipped and the logs are %q", survived, s.Skipped, w.objects("log/"))
		}
	}
}

func TestRepartitionKeepsArrivalsAndFrozenEvidence(t *testing.T) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{Retention: retention})
	w.ingest(mentionsOf("a", 3, "Blue Atlas", 1)...)
	w.run(f)
	w.now = w.now.Add(2 * retention)
	w.ingest(slices.Concat(mentionsOf("b", 3, "Harbor Cup", 90), []post.Post{deleteOf("a0")})...)
	w.run(f)
	w.ingest(deleteOf("a1"))
	_, err := f.Fold(t.Context()) // and not published
	w.must(err)

	w.now = w.now.Add(retention / 2)
	w.must(pipeline.Repartition(t.Context(), w.Store, 4))
	w.run(f)
	w.wantEvidence(1, 3, "a2")
	w.wantEvidence(90, 3, "b0", "b1", "b2")
	w.ingest(deleteOf("a2"))
	w.now = w.now.Add(retention * 3 / 4)
	w.run(f)
	w.wantEvidence(1, 3)
	if got := w.status().Posts; got != 0 {
		t.Fatalf("%d posts outlived their retention", got)
	}
}
