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

func afterNextCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent(Live()))
		afterNextCollection()
	}, struct{}{})
}

// Live returns the bytes that the last collection found in use.
func Live() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// ServerHeap is the heap that leaves a whole process within 512 MB.
const ServerHeap = 380 << 20

var target atomic.Uint64

// AimAt makes Limit also keep the heap within so many bytes, for as long as the live heap allows.
// It suits a process that runs for long, and can spare more time for collecting.
func AimAt(bytes uint64) { target.Store(bytes) }

func percent(live uint64) int {
	room := uint64(allowance)
	if bytes := target.Load(); bytes > 0 {
		room = min(room, bytes-min(live, bytes))
	}
	return int(max(100*room/max(live, allowance), minPercent))
}
