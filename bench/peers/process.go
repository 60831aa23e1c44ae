//go:build linux

package main

import (
	"context"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"twical/bench/internal/process"
)

func allowedCores() ([]string, error) {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		return nil, err
	}
	var cores []string
	for core := 0; len(cores) < set.Count(); core++ {
		if set.IsSet(core) {
			cores = append(cores, strconv.Itoa(core))
		}
	}
	return cores, nil
}

// command prepares a program to run in the repository, on at most the given number of cores.
func (b *bench) command(ctx context.Context, cores int, args ...string) *exec.Cmd {
	if cores < len(b.cores) {
		args = append([]string{"taskset", "-c", strings.Join(b.cores[:cores], ",")}, args...)
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = b.root
	cmd.Env = append(cmd.Environ(), "TWICAL_DATA="+b.data, "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	return cmd
}

func (b *bench) goTool(ctx context.Context, args ...string) error {
	_, err := process.Measure(b.command(ctx, len(b.cores), append([]string{"go"}, args...)...))
	return err
}
