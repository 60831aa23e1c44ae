//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/exec"

	"twical/bench/internal/process"
	"twical/shared/store/sqlite"
)

// This program runs some jobs by starting itself again. jobVariable passes the job to the child, as JSON.
const jobVariable = "TWICAL_SCALE_JOB"

// job is work that gets a process of its own, so that its peak memory is its own too.
type job struct {
	Kind    jobKind
	Data    string // the data folder
	Posts   string // a file, or none for the generator to write to its standard output
	Stretch stretch
	Store   string
	Size    int
	Sweeps  int
	Quiet   bool
}

type jobKind int

const (
	generate jobKind = iota
	ingestLambda
	firstFoldLambda
	laterFoldsLambda
	typesLambda
	apiLambda
)

func (j job) spawn(ctx context.Context) error {
	if j.Quiet {
		return j.spawnTo(ctx, nil)
	}
	return j.spawnTo(ctx, os.Stdout)
}

func (j job) spawnTo(ctx context.Context, out io.Writer) error {
	encoded, err := json.Marshal(j)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, "/proc/self/exe")
	cmd.Env = append(cmd.Environ(), jobVariable+"="+string(encoded))
	cmd.Stdout = out
	_, err = process.Measure(cmd)
	return err
}

func runJob(ctx context.Context, encoded string) error {
	j, err := decode[job]([]byte(encoded), nil)
	if err != nil {
		return err
	}
	if j.Kind == generate {
		s, err := readStream(ctx, j.Data)
		if err != nil {
			return err
		}
		if j.Posts == "" {
			return s.writeTo(ctx, j.Stretch, os.Stdout)
		}
		return s.write(ctx, j.Stretch, j.Posts)
	}
	slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	db, err := sqlite.Create(ctx, j.Store)
	if err != nil {
		return err
	}
	return errors.Join(handlers[j.Kind](j, ctx, db.Store()), db.Close())
}
