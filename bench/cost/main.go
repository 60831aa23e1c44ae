//go:build unix

// Command cost builds a store in its steady state, plays invented posts through the deployment's jobs
// on a simulated clock, meters their calls, waits and CPU time, and prices a month.
// docs/cost.md has the results, and says what is measured and what is extrapolated.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"twical/internal/garbage"
)

// plan is a deployment and its load. The defaults are the template's.
type plan struct {
	rate, shards, foldMB, foldMinutes, retentionDays int
	nearPosts, farPosts, runs                        int
}

// The template's other sizes and schedules.
const (
	batchWindow, batchSize      = 10, 10_000 // seconds, records
	ingestMB, typesMB, alertsMB = 1024, 1769, 256
	fitsADay                    = 4
)

func main() {
	var p plan
	flag.IntVar(&p.rate, "rate", 50, "posts a second")
	flag.IntVar(&p.shards, "shards", 1, "the parameter Shards")
	flag.IntVar(&p.foldMB, "fold-memory", 2048, "the parameter FoldMemory")
	flag.IntVar(&p.foldMinutes, "fold-minutes", 4, "the parameter FoldMinutes")
	flag.IntVar(&p.retentionDays, "retention", 30, "the parameter RetentionDays")
	flag.IntVar(&p.nearPosts, "near-posts", 200_000, "the most posts that the history gives a day of the coming fortnight")
	flag.IntVar(&p.farPosts, "far-posts", 300, "the most that it gives a day over a month away")
	flag.IntVar(&p.runs, "runs", 1, "warm folds to measure")
	flag.Parse()
	garbage.Limit() // as the functions do
	m, err := newSimulation(p).run(context.Background())
	if err == nil {
		err = report(os.Stdout, p, m)
	}
	if err != nil {
		log.Fatal(err)
	}
}
