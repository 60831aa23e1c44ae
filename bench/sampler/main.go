//go:build unix

// Command sampler times twical's topic sampler beside MALLET's and tomotopy's. All three get the
// same tokens, topics, fixed priors, sweeps and threads, and one function scores their final
// assignments. Start it with bench/sampler/run, which installs the peers.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"twical/internal/ml/ldatest"
	"twical/shared/ml/linklda"
)

// job is what each sampler is asked to do.
type job struct {
	corpus  linklda.Corpus
	cfg     linklda.Config
	threads int
	dir     string // holds the corpus as text, and the peers' output
}

// A sampler runs a job for some sweeps from a random start.
type sampler func(j job, sweeps int) (ldatest.Counts, cost, error)

type cost struct{ cpu, wall time.Duration }

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	j := job{cfg: linklda.Config{Alpha: 0.1, Beta: 0.01}}
	seeds := flag.Int("seeds", 3, "how many runs of each sampler, with seeds from 1 up")
	flag.IntVar(&j.cfg.Topics, "topics", 100, "number of topics")
	flag.IntVar(&j.threads, "threads", 1, "number of threads")
	sweeps := flag.Int("sweeps", 200, "number of sweeps")
	tokens := flag.Int("tokens", 500_000, "size of the planted corpus")
	text := flag.String("text", "", "a `file` with one document a line, in place of the planted corpus")
	names := flag.String("samplers", "twical,mallet,tomotopy", "which samplers to run")
	flag.Parse()

	var err error
	if j.corpus, err = loadCorpus(*text, *tokens); err != nil {
		return err
	}
	j.cfg.Parts = linklda.PartsFor(j.corpus)
	if j.dir, err = os.MkdirTemp("", "twical-sampler"); err != nil {
		return err
	}
	defer os.RemoveAll(j.dir)
	if err := writeCorpus(j); err != nil {
		return err
	}

	size := float64(len(j.corpus.Fields[0].Tokens))
	fmt.Printf("%.0f tokens, %d documents, %d words, %d topics, %d sweeps, %d threads\n",
		size, j.corpus.Docs, j.corpus.Fields[0].Words, j.cfg.Topics, *sweeps, j.threads)
	fmt.Printf("%-9s %15s %16s  %s\n", "sampler", "M tokens/CPU s", "M tokens/wall s", "log likelihood/token, by seed")
	samplers := map[string]sampler{"twical": twical, "mallet": mallet, "tomotopy": tomotopy}
	for name := range strings.SplitSeq(*names, ",") {
		fit, ok := samplers[name]
		if !ok {
			return fmt.Errorf("no sampler is called %q", name)
		}
		if err := measure(name, fit, j, *sweeps, *seeds); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// measure prints a sampler's speed over all its runs, and the likelihood that each ends with.
func measure(name string, fit sampler, j job, sweeps, seeds int) error {
	// A run of no sweeps measures starting, loading and printing, which are not counted.
	_, idle, err := fit(j, 0)
	if err != nil {
		return err
	}
	size := float64(len(j.corpus.Fields[0].Tokens))
	var total cost
	var likelihoods []float64
	for range seeds {
		j.cfg.Seed++
		counts, spent, err := fit(j, sweeps)
		if err != nil {
			return err
		}
		total.cpu, total.wall = total.cpu+spent.cpu-idle.cpu, total.wall+spent.wall-idle.wall
		likelihoods = append(likelihoods, counts.LogLikelihood(j.cfg)/size)
	}
	millions := size * float64(sweeps*seeds) / 1e6
	fmt.Printf("%-9s %15.1f %16.1f  %.3f\n", name, millions/total.cpu.Seconds(), millions/total.wall.Seconds(), likelihoods)
	return nil
}
