// Package garbage keeps a large heap from doubling between collections.
package garbage

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

const (
	// allowance is the garbage that may pile up, unless that is less than minPercent of the heap.
	allowance  = 160 << 20
	minPercent = 10
)

var once sync.Once

// Limit makes the collector run more often as the live heap grows, unless $GOGC is set.
// Only a main should call it.
func Limit() {
	if os.Getenv("GOGC") == "" {
		once.Do(afterNextCollection)
	}
}

// LimitTo is Limit for a process that has so many megabytes to itself, and pays for them whether it uses them or
// not. The collector then runs more often only when they are nearly full. 0 is no limit.
func LimitTo(megabytes int) {
	if megabytes > 0 {
		debug.SetMemoryLimit(int64(megabytes) << 20 * 85 / 100)
	}
}

func afterNextCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := Live()
		if bytes := target.Load(); bytes > 0 && os.Getenv("GOMEMLIMIT") == "" {
			// A limit at or below the live heap would make the collector run without pause.
			debug.SetMemoryLimit(int64(max(bytes, live+live*minPercent/100)))
			debug.SetGCPercent(100)
		} else {
			debug.SetGCPercent(percent(live))
		}
		afterNextCollection()
	}, struct{}{})
}

// Live returns the bytes that the last collection found in use.
func Live() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func percent(live uint64) int { return int(max(100*allowance/max(live, allowance), minPercent)) }

// These leave room for the program itself and for SQLite: within 512 MB for a server, and 1 GB for a load.
const (
	ServerHeap = 360 << 20
	LoadHeap   = 760 << 20
)

var target atomic.Uint64

// AimAt makes Limit keep the runtime's memory within so many bytes, for as long as the live heap leaves
// some room. Below that, garbage may pile up as usual.
func AimAt(bytes uint64) { target.Store(bytes) }
