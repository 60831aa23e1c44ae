//go:build linux

package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"twical/bench/internal/process"
)

const tableHeader = "| Posts | Interface | Feature | Wall ms | CPU ms | CPU µs a post | Peak MB |\n|--:|---|---|--:|--:|--:|--:|"

// row is a line of the table.
type row struct {
	size           int
	through, label string
	posts          int // how many posts the feature processed, or 0 if its time should not depend on that
}

func (r row) print(c process.Cost) {
	perPost := ""
	if r.posts > 0 {
		perPost = fmt.Sprintf("%.1f", c.CPU.Seconds()*1e6/float64(r.posts))
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s | %.0f |\n",
		whole(r.size), r.through, r.label, milliseconds(c.Wall), milliseconds(c.CPU), perPost, c.Megabytes)
}

// repeat prints the mean cost of some calls that a running process answers.
func (r row) repeat(pid, calls int, call func() error) error {
	c, err := process.During(pid, func() (err error) {
		for i := 0; i < calls && err == nil; i++ {
			err = call()
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%s: %w", r.label, err)
	}
	c.Wall, c.CPU = c.Wall/time.Duration(calls), c.CPU/time.Duration(calls)
	r.print(c)
	return nil
}

func milliseconds(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f", d.Seconds()*1000)
	}
	return whole(int(d.Round(time.Millisecond).Milliseconds()))
}

func whole(n int) string { return humanize.Comma(int64(n)) }
