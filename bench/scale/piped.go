//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"twical/bench/internal/process"
	"twical/internal/pipeline/desk"
	"twical/shared/store/sqlite"
)

// longestSpan is the most time that the posts are spread over. It keeps the last of them in the past, since ingest
// skips posts dated in the future.
const longestSpan = 300 * 24 * time.Hour

// ingestPiped times one `twical ingest` of posts that never touch the disk. The generator is another
// process: it shares the cores, but its CPU time and memory are not in the row.
func (b *bench) ingestPiped(ctx context.Context, size int) error {
	dir, err := b.emptyStore("piped", size)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	in, out, err := os.Pipe()
	if err != nil {
		return err
	}
	posts := stretch{0, size, min(dailyPace, longestSpan/time.Duration(size))}
	generated := make(chan error, 1)
	go func() {
		err := job{Kind: generate, Data: b.data, Stretch: posts}.spawnTo(ctx, out)
		generated <- errors.Join(err, out.Close())
	}()
	cmd := exec.CommandContext(ctx, b.twical, "ingest", "--data", dir)
	cmd.Stdin = in
	c, err := process.Measure(cmd)
	if err := errors.Join(err, in.Close(), <-generated); err != nil {
		return err
	}
	row{size, "Command", "`ingest`, from a pipe", size}.print(c)
	return describeStore(ctx, dir, posts.timeOf(size-1))
}

// describeStore prints a store's size, and fails unless its calendar has reached the newest post.
func describeStore(ctx context.Context, dir string, newest time.Time) error {
	db, err := sqlite.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer db.Close()
	status, err := desk.Open(db.Store()).Status(ctx)
	if err != nil {
		return err
	}
	if status.Backlog > 0 || status.Skipped > 0 || status.NewestPost.Before(newest) {
		return fmt.Errorf("the store lacks some of the posts up to %v: %+v", newest, status)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	var bytes int64
	for _, file := range files {
		info, err := os.Stat(file)
		if err != nil {
			return err
		}
		bytes += info.Size()
	}
	fmt.Printf("\nThe store counts %s posts, and takes %s MB on disk.\n", whole(int(status.Posts)), whole(int(bytes/1e6)))
	return nil
}
