//go:build unix

package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"twical/internal/ml/ldatest"
	"twical/shared/ml/linklda"
)

func twical(j job, sweeps int) (ldatest.Counts, cost, error) {
	s, err := linklda.New(j.corpus, j.cfg)
	if err != nil {
		return ldatest.Counts{}, cost{}, err
	}
	runtime.GC()
	cpu, start := cpuTime(), time.Now()
	for range sweeps {
		s.Sweep(j.threads)
	}
	spent := cost{cpuTime() - cpu, time.Since(start)}
	return ldatest.CountsOf(s, j.corpus, j.cfg.Topics), spent, nil
}

func mallet(j job, sweeps int) (ldatest.Counts, cost, error) {
	const program = ".tools/mallet/bin/mallet"
	vectors, state := filepath.Join(j.dir, "corpus.mallet"), filepath.Join(j.dir, "state.gz")
	_, _, err := timed(program, "import-file", "--input", filepath.Join(j.dir, corpusFile),
		"--output", vectors, "--keep-sequence", "--token-regex", "[0-9]+")
	if err != nil {
		return ldatest.Counts{}, cost{}, err
	}
	// MALLET's alpha is the sum over all topics.
	_, spent, err := timed(program, "train-topics", "--input", vectors, "--output-state", state,
		"--num-topics", j.cfg.Topics, "--alpha", j.cfg.Alpha*float64(j.cfg.Topics), "--beta", j.cfg.Beta,
		"--num-iterations", sweeps, "--num-threads", j.threads, "--random-seed", j.cfg.Seed,
		"--optimize-interval", 0, "--show-topics-interval", 0)
	if err != nil {
		return ldatest.Counts{}, cost{}, err
	}
	packed, err := os.ReadFile(state)
	if err != nil {
		return ldatest.Counts{}, cost{}, err
	}
	assignments, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return ldatest.Counts{}, cost{}, err
	}
	counts, err := readAssignments(j, assignments)
	return counts, spent, err
}

func tomotopy(j job, sweeps int) (ldatest.Counts, cost, error) {
	out, spent, err := timed(".tools/tomotopy/bin/python", "bench/sampler/fit_tomotopy.py",
		filepath.Join(j.dir, corpusFile), j.cfg.Topics, j.cfg.Alpha, j.cfg.Beta, sweeps, j.threads, j.cfg.Seed)
	if err != nil {
		return ldatest.Counts{}, cost{}, err
	}
	counts, err := readAssignments(j, bytes.NewReader(out))
	return counts, spent, err
}

// timed runs a program and returns its output.
func timed(program string, args ...any) ([]byte, cost, error) {
	cmd := exec.Command(program)
	for _, arg := range args {
		cmd.Args = append(cmd.Args, fmt.Sprint(arg))
	}
	var messages bytes.Buffer
	cmd.Stderr = &messages
	start := time.Now()
	out, err := cmd.Output()
	if err != nil {
		return nil, cost{}, fmt.Errorf("%w\n%s", err, &messages)
	}
	return out, cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), time.Since(start)}, nil
}

// readAssignments counts lines that start with a document and end with a word and its topic.
func readAssignments(j job, r io.Reader) (ldatest.Counts, error) {
	counts, missing := ldatest.NewCounts(j.corpus, j.cfg.Topics), len(j.corpus.Fields[0].Tokens)
	lines := bufio.NewScanner(r)
	for lines.Scan() {
		columns := strings.Fields(lines.Text())
		if len(columns) < 3 || strings.HasPrefix(columns[0], "#") {
			continue
		}
		doc, docErr := strconv.Atoi(columns[0])
		word, wordErr := strconv.Atoi(columns[len(columns)-2])
		topic, topicErr := strconv.Atoi(columns[len(columns)-1])
		if err := errors.Join(docErr, wordErr, topicErr); err != nil {
			return counts, err
		}
		counts.Add(0, linklda.Token{Doc: int32(doc), Word: int32(word)}, topic, 1)
		missing--
	}
	if missing != 0 {
		return counts, errors.Join(fmt.Errorf("%d tokens have no topic", missing), lines.Err())
	}
	return counts, lines.Err()
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
