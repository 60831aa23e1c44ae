package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"testing"
	"time"

	"twical/internal/pipeline/settings"
	"twical/internal/sourcetest"
	"twical/shared/source/bluesky"
	"twical/shared/store/sqlite"
)

func TestKilledCollectorLosesAndDoublesNoPost(t *testing.T) {
	const posts = 1200
	server := &sourcetest.Jetstream{
		Posts: posts, Live: true,
		Text: func(n int) string {
			if n%2 == 0 {
				return fmt.Sprintf("We will see Iron Owl in concert on March 20, seat %d", n)
			}
			return fmt.Sprintf("We will see Blue Atlas in concert on March 13, seat %d", n)
		},
		Fault: func(n int) sourcetest.Fault {
			time.Sleep(20 * time.Millisecond) // so that each run lasts long enough to save its cursor
			return sourcetest.Fault{After: 12, Repeat: n % 3}
		},
	}
	dir, address := t.TempDir(), server.Serve(t)
	ingest := []string{"ingest", "--data", dir, "--source", "bluesky", "--source-url", address}
	ctx := sourcetest.Context(t)
	await := func(done func() bool) {
		for !done() && ctx.Err() == nil {
			time.Sleep(20 * time.Millisecond)
		}
	}
	db, err := sqlite.Create(ctx, dir)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	// Until the first cursor is saved, a new run can only begin from now.
	hasCursor := func() bool {
		cursor, _ := settings.Cursors{Table: db.Store().Table}.Cursor(ctx, bluesky.New(address).Name())
		return cursor != ""
	}

	for _, killAt := range []int{100, 700, 1100} {
		child := childCommand(ctx, ingest...)
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		await(func() bool { return server.Sent() >= killAt && hasCursor() })
		_, _ = child.Process.Kill(), child.Wait()
	}

	counted := func() (sum int) {
		_, stdout, _ := runWithInput(t, "", "events", "--data", dir, "--all", "--format", "json")
		var calendar struct {
			Days []struct{ Entries []struct{ Posts int } }
		}
		_ = json.Unmarshal([]byte(stdout), &calendar)
		for _, day := range calendar.Days {
			for _, entry := range day.Entries {
				sum += entry.Posts
			}
		}
		return sum
	}
	lastRun, interrupt := context.WithCancel(ctx)
	status, earlier := make(chan int), server.Connections()
	go func() { status <- run(lastRun, ingest, nil, io.Discard, io.Discard) }()
	await(func() bool { return server.Connections() > earlier && counted() >= posts })
	interrupt()
	if status := <-status; status != 0 || counted() != posts || server.Connections() < 100 {
		t.Errorf("status %d; counted %d of %d posts over %d connections", status, counted(), posts, server.Connections())
	}
}
