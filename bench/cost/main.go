//go:build unix

// Command cost builds a store in its steady state, plays invented posts through the deployment's jobs
// on a simulated clock, meters their calls, waits and CPU time, and prices a month.
// docs/cost.md has the results, and the method.
package main

import (
	"cmp"
	"context"
	"flag"
	"log"
	"os"
	"path/filepath"

	"twical/internal/garbage"
)

// plan is a deployment and its load. The defaults are the template's.
type plan struct {
	rate, shards, foldMB, foldMinutes, retentionDays int
	runs, turns                                      int
	dir                                              string
}

// The template's other sizes and schedules.
const (
	batchWindow, batchSize      = 20, 5000 // seconds, records
	ingestMB, typesMB, alertsMB = 1024, 1769, 256
	fitsADay                    = 1
)

func main() {
	var p plan
	flag.IntVar(&p.rate, "rate", 50, "posts a second")
	flag.IntVar(&p.shards, "shards", 1, "the parameter Shards")
	flag.IntVar(&p.foldMB, "fold-memory", 2048, "the parameter FoldMemory")
	flag.IntVar(&p.foldMinutes, "fold-minutes", 4, "the parameter FoldMinutes")
	flag.IntVar(&p.retentionDays, "retention", 30, "the parameter RetentionDays")
	flag.IntVar(&p.runs, "runs", 3, "warm folds to measure")
	flag.IntVar(&p.turns, "turns", 4, "hourly turns to measure")
	flag.StringVar(&p.dir, "dir", "", "keep the histories in `DIR`, and use those that are there; the default is a temporary folder")
	flag.Parse()
	garbage.LimitTo(p.foldMB) // as the fold function does
	if err := measureAndReport(context.Background(), p); err != nil {
		log.Fatal(err)
	}
}

func measureAndReport(ctx context.Context, p plan) error {
	work, err := os.MkdirTemp(p.dir, "twical-cost-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	p.dir = cmp.Or(p.dir, work)
	bucket, err := p.history(ctx, filepath.Join(work, "bucket"))
	if err != nil {
		return err
	}
	m, err := newSimulation(p, bucket).run(ctx)
	if err != nil {
		return err
	}
	return report(os.Stdout, p, m)
}
