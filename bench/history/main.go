//go:build linux

// Command history shows that a store's work does not grow with its history. It builds stores of invented posts,
// and measures each step in a process of its own. docs/architecture.md has the results.
//
//	go run ./bench/history [-dir DIR] [-days 30] [-posts 4000000] [ten] [serve]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strconv"

	"twical/bench/internal/process"
	"twical/internal/garbage"
)

var (
	folder  = flag.String("dir", "", "build the stores in `DIR`, and use those that are there; the default is a temporary folder")
	days    = flag.Int("days", 30, "the days of history for serve")
	posts   = flag.Int("posts", 4_000_000, "the posts of each of those days, counted or not")
	profile = flag.String("profile", "", "write the CPU profile of each step to `DIR`")
	step    = flag.String("step", "", "run one step on the store in the argument (used by the command itself)")
)

// The shorter store of the benchmark "ten" has tenDays days of tenPosts posts. That is more days than a new post
// can affect, so a longer history should cost no more.
const tenDays, tenPosts = 100, 30_000

func main() {
	flag.Parse()
	run := measure
	if *step != "" {
		run = runStep
	}
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func runStep(ctx context.Context) error {
	garbage.Limit()
	if *profile != "" {
		file, err := os.Create(filepath.Join(*profile, *step+".prof"))
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	w, err := openWorld(ctx, flag.Arg(0))
	if err != nil {
		return err
	}
	defer w.db.Close()
	return steps[*step](w, ctx)
}

func measure(ctx context.Context) (err error) {
	if *folder == "" {
		if *folder, err = os.MkdirTemp("", "twical-history-"); err != nil {
			return err
		}
		defer os.RemoveAll(*folder)
	}
	// on runs steps on a store, which it first builds if it is missing.
	on := func(days, posts int, names ...string) {
		dir := filepath.Join(*folder, fmt.Sprint(days, "x", posts))
		if _, missing := os.Stat(dir); missing != nil {
			names = append([]string{"build"}, names...)
		}
		for i := 0; i < len(names) && err == nil; i++ {
			cmd := exec.CommandContext(ctx, os.Args[0], "-step", names[i], "-days", strconv.Itoa(days), "-posts", strconv.Itoa(posts), "-profile", *profile, dir)
			cmd.Stdout = os.Stdout
			var cost process.Cost
			if cost, err = process.Measure(cmd); err == nil {
				fmt.Printf("%4d days of %7d posts  %-14s %7.2f s wall %7.2f s CPU %5.0f MB\n", days, posts, names[i], cost.Wall.Seconds(), cost.CPU.Seconds(), cost.Megabytes)
			}
		}
	}
	wanted := func(name string) bool { return flag.NArg() == 0 || slices.Contains(flag.Args(), name) }
	if wanted("ten") {
		on(tenDays, tenPosts, "add-ten", "add-ten")
		on(5*tenDays, tenPosts, "add-ten", "add-ten")
	}
	if wanted("serve") {
		on(*days, *posts, "start", "serve", "start")
	}
	return err
}
