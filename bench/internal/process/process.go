//go:build linux

// Package process measures the time and memory that a process takes.
package process

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Cost is what a process took.
type Cost struct {
	Wall, CPU time.Duration
	Megabytes float64 // resident, at its peak
}

// Measure runs a command to its end. A child's measured peak memory is never below its parent's at the fork, so
// keep the parent small.
func Measure(cmd *exec.Cmd) (Cost, error) {
	var messages bytes.Buffer
	cmd.Stderr = &messages
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return Cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, &messages)
	}
	state := cmd.ProcessState
	return Cost{time.Since(start), state.UserTime() + state.SystemTime(), megabytes(state.SysUsage().(*syscall.Rusage).Maxrss)}, nil
}

// During returns what a running process took while work ran. The peak is that of its whole life.
func During(pid int, work func() error) (Cost, error) {
	before, err := cpuTime(pid)
	if err != nil {
		return Cost{}, err
	}
	start := time.Now()
	if err := work(); err != nil {
		return Cost{}, err
	}
	wall := time.Since(start)
	after, err := cpuTime(pid)
	if err != nil {
		return Cost{}, err
	}
	peak, err := peakMemory(pid)
	return Cost{wall, after - before, peak}, err
}

// Then returns the cost of c and next, one after the other.
func (c Cost) Then(next Cost) Cost {
	return Cost{c.Wall + next.Wall, c.CPU + next.CPU, max(c.Megabytes, next.Megabytes)}
}

func cpuTime(pid int) (time.Duration, error) {
	var used unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &used) // the id that clock_getcpuclockid(3) gives
	return time.Duration(used.Nano()), err
}

func peakMemory(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	var kilobytes int64
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &kilobytes)
	return megabytes(kilobytes), err
}

func megabytes(kilobytes int64) float64 { return float64(kilobytes) * 1024 / 1e6 }
