package byteset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIndexAgreesWithOneByteAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		members := make([]byte, random.IntN(9))
		for i := range members {
			members[i] = byte(random.Uint32())
		}
		isMember := func(c byte) bool { return slices.Contains(members, c) }
		set, text := Of(isMember), make([]byte, random.IntN(150))
		for i := range text {
			text[i] = byte(random.Uint32())
		}
		// What follows the end must not count.
		whole := string(text) + string(members)
		for from := range len(text) + 1 {
			want := slices.IndexFunc(text[from:], isMember)
			if want < 0 {
				want = len(text) - from
			}
			if got := set.Index(whole[from:len(text)]); got != want {
				t.Fatalf("%x in %x: got %d, want %d", members, text[from:], got, want)
			}
		}
	}
}
