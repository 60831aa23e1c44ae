package swar

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAgreesWithOneByteAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50_000 {
		low := byte(random.IntN(0x80))
		high := low + byte(random.IntN(0x80-int(low)))
		text := make([]byte, 8)
		for i := range text {
			text[i] = []byte{low - 1, low, high, high + 1, low | 0x80, 0, 0xFF}[random.IntN(7)]
		}
		first := func(passes func(byte) bool) int { return (slices.IndexFunc(text, passes) + 9) % 9 }
		eight, length := Load(string(text)), random.IntN(9)
		var between uint64
		count := 0
		for i, c := range text[:length] {
			if low <= c && c <= high {
				between, count = between|0x80<<(8*i), count+1
			}
		}
		if got := Between(eight, uint64(low), uint64(high)) & First(length); got != between || Count(got) != count {
			t.Fatalf("%x between %x and %x: got %x and %d, want %x and %d", text[:length], low, high, got, Count(got), between, count)
		}
		if got, want := Index(Below(eight, uint64(low))), first(func(c byte) bool { return c < low }); got != want {
			t.Fatalf("%x below %x: got %d, want %d", text, low, got, want)
		}
		if got, want := Index(Equal(eight, uint64(low|0x80))), first(func(c byte) bool { return c == low|0x80 }); got != want {
			t.Fatalf("%x equal to %x: got %d, want %d", text, low|0x80, got, want)
		}
	}
}
