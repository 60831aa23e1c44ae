package place

import (
	"math/rand/v2"
	"testing"
)

func TestFullTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := map[Key]Usage{}
	for len(names) < MaxNames {
		names[Key(random.Uint64())] = NewUsage(20, random.IntN(10), random.IntN(10))
	}
	m := New(names, nil)
	for key, want := range names {
		if got, unknown := m.usage(key), m.usage(^key); got != want || unknown != 0 {
			t.Fatalf("%x: got %v and %v, want %v and 0", key, got, unknown, want)
		}
	}
}

func TestDamageIsFound(t *testing.T) {
	m := New(nil, []float64{1})
	if err := Verify(m); err != nil {
		t.Fatal(err)
	}
	m[namesAt]++
	if Verify(m) == nil || Verify(m[:100]) == nil || Verify(nil) == nil {
		t.Error("a damaged model passed")
	}
}
