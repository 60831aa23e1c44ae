package count

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// hashSlots numbers the distinct values among some hashes, so that an array can stand in for a map.
// It is a hash table with linear probing. Weighing a day with Go's map takes several times as long.
type hashSlots struct {
	hashes []uint32
	shift  int
}

// slotFactor is random, so that no input can be made to crowd a few slots. No count depends on it.
var slotFactor = rand.Uint32() | 1

// reset makes room for so many hashes, and returns the number of slots.
func (s *hashSlots) reset(hashes int) (slots int) {
	width := bits.Len(uint(hashes)) + 1
	s.hashes, s.shift = zeroed(s.hashes, 1<<width), 32-width
	return len(s.hashes) + 1
}

// of returns the slot of a hash. Only the hash 0 has slot 0.
func (s *hashSlots) of(hash uint32) uint32 {
	if hash == 0 {
		return 0
	}
	i := hash * slotFactor >> s.shift
	for s.hashes[i] != hash && s.hashes[i] != 0 {
		i = (i + 1) & uint32(len(s.hashes)-1)
	}
	s.hashes[i] = hash
	return i + 1
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed(s []uint32, n int) []uint32 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
