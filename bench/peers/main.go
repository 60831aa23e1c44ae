//go:build linux

// Command peers times twical's stages beside python-crfsuite, spaCy and chrono-node on one core, then
// times whole commands beside the first release, and prints Markdown tables. bench/peers/run installs
// the peers and starts it. See docs/performance.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

// bench is the setting of one run.
type bench struct {
	root, data string
	sample     string        // the posts that each stage is timed on
	scratch    string        // for binaries and stores
	release    string        // the binary to compare with
	budget     time.Duration // of each stage
	rounds     int           // of each command
	quick      bool
	cores      []string // that this process may use
}

func run(ctx context.Context) (err error) {
	b := bench{budget: 4 * time.Second}
	flag.StringVar(&b.root, "root", ".", "the repository")
	flag.StringVar(&b.release, "release", "", "the binary to compare with (default: a build of commit "+releaseCommit+")")
	flag.IntVar(&b.rounds, "rounds", 3, "how often to run each command")
	flag.BoolVar(&b.quick, "quick", false, "less time for each stage, and a quarter of the English posts")
	noPeers := flag.Bool("no-peers", false, "skip the stages, whose peers need Python and Node.js")
	flag.Parse()
	if flag.NArg() != 1 || b.rounds < 1 {
		return errors.New("usage: bench/peers/run [flags] DATA, where DATA is the folder that holds streams/")
	}
	if b.data, err = filepath.Abs(flag.Arg(0)); err != nil {
		return err
	}
	b.sample = filepath.Join(b.data, "streams", "semeval-2011-2016", "2015.jsonl.gz")
	if _, err := os.Stat(b.sample); err != nil {
		return fmt.Errorf("%s is not the data folder: %w", flag.Arg(0), err)
	}
	if b.cores, err = allowedCores(); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "twical-peers"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.quick {
		b.budget = time.Second
	}
	if !*noPeers {
		if err := b.compareStages(ctx); err != nil {
			return err
		}
	}
	return b.compareCommands(ctx)
}
