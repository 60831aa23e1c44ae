package twical_test

import (
	"context"
	"fmt"
	"log"
	"testing"
	"testing/synctest"
	"time"

	"twical/shared/store/memory"
	"twical/shared/twical"
)

// A deployment's jobs share nothing but their storage, so each can run in a process of its own.
func ExampleNewWorker() {
	ctx, storage := context.Background(), memory.New()

	tagger, err := twical.NewTagger(twical.Options{})
	if err != nil {
		log.Fatal(err)
	}
	batch := twical.NewWorker(storage, twical.WorkerOptions{Tagger: tagger}).NewBatch()
	batch.Add(concertPosts())
	if err := batch.Commit(ctx); err != nil {
		log.Fatal(err)
	}

	report, err := twical.NewWorker(storage, twical.WorkerOptions{}).Fold(ctx, false)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Posts, "posts folded")

	printEntries(twical.NewWorker(storage, twical.WorkerOptions{}))
	// Output:
	// 5 posts folded
	// 2026-03-20 Blue Atlas Concert 5
}

func TestAWorkerCountsTheBacklogOnceAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		worker := twical.NewWorker(memory.New(), twical.WorkerOptions{})
		wantBacklog := func(want int) {
			t.Helper()
			if status, err := worker.Status(t.Context()); err != nil || status.Backlog != want {
				t.Fatalf("got a backlog of %d, %v; want %d", status.Backlog, err, want)
			}
		}
		wantBacklog(0)
		batch := worker.NewBatch()
		batch.Skip(1)
		if err := batch.Commit(t.Context()); err != nil {
			t.Fatal(err)
		}
		wantBacklog(0)
		time.Sleep(time.Minute)
		wantBacklog(1)
	})
}

func TestAWorkerWithoutATaggerRefusesPosts(t *testing.T) {
	worker := twical.NewWorker(memory.New(), twical.WorkerOptions{})
	if _, err := worker.Add(t.Context(), twical.Posts(concertPosts()...)); err == nil {
		t.Error("Add succeeded")
	}
	batch := worker.NewBatch()
	if batch.Add(concertPosts()); batch.Commit(t.Context()) == nil {
		t.Error("Commit succeeded")
	}
}
