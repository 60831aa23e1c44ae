package crf

import (
	"math/rand/v2"
	"testing"
)

func TestIndexAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	keys := make([]uint64, 30_000)
	for i := range keys {
		keys[i] = uint64(i) << (8 * random.IntN(5)) // as regular as the templates' keys
	}
	x, kept := NewIndex(keys)
	for i, key := range kept {
		if got := x.Find(key); got != i+1 {
			t.Fatalf("key %d has number %d, want %d", key, got, i+1)
		}
	}
	mistaken := 0
	for range 100_000 {
		mistaken += min(x.Find(random.Uint64()), 1)
	}
	if len(kept) < len(keys)*85/100 || mistaken > 50 {
		t.Errorf("kept %d of %d keys, and knew %d of 100,000 others", len(kept), len(keys), mistaken)
	}
}
