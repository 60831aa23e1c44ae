// Package garbage keeps a large heap from doubling between collections.
package garbage

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// allowance is the garbage that may pile up, unless that is less than minPercent of the heap.
	allowance  = 160 << 20
	minPercent = 10
)

var once sync.Once

// Limit makes the collector run more often as the live heap grows, unless $GOGC is set. The counts
// hold few pointers, so collecting costs little however large they are. Only a main should call it.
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

func percent(live uint64) int { return int(max(100*allowance/max(live, allowance), minPercent)) }
