package garbage

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

func TestTheCollectorFollowsTheHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	Limit()
	awaitPercent := func(low, high uint64) {
		t.Helper()
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 500 {
			runtime.GC()
			if metrics.Read(sample); low <= sample[0].Value.Uint64() && sample[0].Value.Uint64() <= high {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("GOGC is %d, want %d to %d", sample[0].Value.Uint64(), low, high)
	}
	untouched := make([]byte, 4*allowance)
	awaitPercent(20, 25)
	t.Setenv("GOMEMLIMIT", "")
	AimAt(allowance)
	awaitLimit := func(low, high int64) {
		t.Helper()
		for range 500 {
			if runtime.GC(); low <= debug.SetMemoryLimit(-1) && debug.SetMemoryLimit(-1) <= high {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("the limit is %d, want %d to %d", debug.SetMemoryLimit(-1), low, high)
	}
	awaitLimit(17*allowance/4, 5*allowance)
	awaitPercent(100, 100)
	runtime.KeepAlive(untouched)
	awaitLimit(allowance, allowance)
}
