//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twical/bench/internal/process"
)

// releaseCommit is version 1.
const releaseCommit = "1f38cc4"

const commandHeader = "| Whole process | Input | Posts | Release, posts/s | Now, posts/s | Against the release | The same in CPU time | Two cores against one | Peak MB |\n" +
	"|---|---|--:|--:|--:|--:|--:|--:|--:|"

// compareCommands times both binaries from start to exit, with their output thrown away.
func (b *bench) compareCommands(ctx context.Context) error {
	workloads, err := b.workloads()
	if err != nil {
		return err
	}
	twical := filepath.Join(b.scratch, "twical")
	if err := b.goTool(ctx, "build", "-o", twical, "./cmd/twical"); err != nil {
		return err
	}
	release, err := b.releaseBinary(ctx)
	if err != nil {
		return err
	}
	// A child's measured peak memory is never below its parent's at the fork, so do this while ours is small.
	onePost, err := b.timeOnePost(ctx, twical)
	if err != nil {
		return err
	}
	fmt.Println(commandHeader)
	for _, w := range workloads {
		if err := b.compare(ctx, w, release, twical); err != nil {
			return err
		}
	}
	fmt.Printf("\n`twical tag` on one post takes %d ms and %.0f MB.\n", onePost.Wall.Milliseconds(), onePost.Megabytes)
	return nil
}

func (b *bench) releaseBinary(ctx context.Context) (string, error) {
	if b.release != "" {
		return filepath.Abs(b.release)
	}
	source, binary := filepath.Join(b.scratch, "release"), filepath.Join(b.scratch, "twical-release")
	for _, args := range [][]string{
		{"git", "archive", "--prefix", "release/", "-o", source + ".tar", releaseCommit},
		{"tar", "-xf", source + ".tar", "-C", b.scratch},
		{"go", "build", "-C", source, "-o", binary, "./cmd/twical"},
	} {
		if _, err := process.Measure(b.command(ctx, len(b.cores), args...)); err != nil {
			return "", err
		}
	}
	return binary, nil
}

// compare prints a workload's row. The two binaries are run alternately, so that a slow spell of the machine
// affects both.
func (b *bench) compare(ctx context.Context, w workload, release, twical string) error {
	posts, err := w.posts()
	if err != nil {
		return err
	}
	runs := [...]struct {
		binary string
		cores  int
		costs  []process.Cost
	}{{binary: release, cores: 1}, {binary: twical, cores: 1}, {binary: twical, cores: 2}}
	for range b.rounds {
		for i, r := range runs {
			c, err := b.time(ctx, w, r.binary, r.cores)
			if err != nil {
				return err
			}
			runs[i].costs = append(r.costs, c)
		}
	}
	before, now, both := median(runs[0].costs), median(runs[1].costs), median(runs[2].costs)
	fmt.Printf("| `%s` | %s | %s | %s | %s | %.2f× | %.2f× | %.2f× | %.0f |\n", w.command, w.language, whole(float64(posts)),
		whole(float64(posts)/before.Wall.Seconds()), whole(float64(posts)/now.Wall.Seconds()),
		before.Wall.Seconds()/now.Wall.Seconds(), before.CPU.Seconds()/now.CPU.Seconds(), now.Wall.Seconds()/both.Wall.Seconds(), both.Megabytes)
	return nil
}

func (b *bench) time(ctx context.Context, w workload, binary string, cores int) (process.Cost, error) {
	args := append([]string{binary, w.command}, w.files...)
	if w.command == "ingest" {
		store := filepath.Join(b.scratch, "store")
		defer os.RemoveAll(store)
		args = append(args, "--data", store)
	}
	return process.Measure(b.command(ctx, cores, args...))
}

func (b *bench) timeOnePost(ctx context.Context, twical string) (process.Cost, error) {
	const post = `{"created_at": "2026-03-10T14:00:00-04:00", "lang": "en", "text": "Blue Atlas releases Paper Moons on Friday"}`
	costs := make([]process.Cost, 11)
	for i := range costs {
		cmd := b.command(ctx, len(b.cores), twical, "tag")
		cmd.Stdin = strings.NewReader(post)
		var err error
		if costs[i], err = process.Measure(cmd); err != nil {
			return process.Cost{}, err
		}
	}
	return median(costs), nil
}

func median(costs []process.Cost) process.Cost {
	slices.SortFunc(costs, func(a, b process.Cost) int { return cmp.Compare(a.Wall, b.Wall) })
	return costs[len(costs)/2]
}
