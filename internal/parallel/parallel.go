// Package parallel shares numbered jobs among goroutines.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Each calls job for each number below n, on at most so many workers, and waits for all. The workers are
// numbered too, so that each can have its own scratch space.
func Each(workers, n int, job func(worker, i int)) {
	var all sync.WaitGroup
	var taken atomic.Int64
	for worker := range min(workers, n) {
		all.Go(func() {
			for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
				job(worker, i)
			}
		})
	}
	all.Wait()
}
