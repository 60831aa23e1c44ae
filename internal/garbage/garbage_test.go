package garbage

import (
	"runtime"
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
	AimAt(4*allowance + allowance/2)
	defer AimAt(0)
	awaitPercent(10, 13)
	runtime.KeepAlive(untouched)
	awaitPercent(100, 100)
}
