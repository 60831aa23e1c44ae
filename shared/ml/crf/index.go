package crf

import (
	"encoding/binary"
	"math/bits"
)

// Index is a hash table that maps a feature's key to a number from 1 up, and an unknown key to 0, with one memory
// read and no branch. The number of buckets is a power of two. A bucket has two slots of 32 bits: a 12-bit mark
// from the key's hash, to tell it from other keys, and its 20-bit number. About one unknown key in 5,000 is taken
// for a known one.
type Index []byte

// MaxKeys is the most keys that an Index holds.
const MaxKeys = 1<<20 - 1

const (
	bucketBytes = 8
	markMask    = 1<<32 - 1 - MaxKeys

	// Model files depend on these.
	hashSeed         = 0x243F6A8885A308D3
	firstMultiplier  = 0x9E3779B97F4A7C15
	secondMultiplier = 0xD6E8FEB86659FD93
)

func hashKey(key uint64) uint64 {
	high, low := bits.Mul64(key^hashSeed, firstMultiplier)
	return (high ^ low) * secondMultiplier
}

// place returns a hash's bucket, and its bits as they stand in a slot.
func (x Index) place(hash uint64) (bucket []byte, mark uint32) {
	return x[uint32(hash>>24)&uint32(len(x)-bucketBytes):][:bucketBytes], uint32(hash>>32) & markMask
}

// Find returns a key's number.
func (x Index) Find(key uint64) int { return int(x.numberOf(hashKey(key), MaxKeys)) }

// numberOf returns 0 for a number above last.
func (x Index) numberOf(hash uint64, last uint32) uint32 {
	bucket, mark := x.place(hash)
	// XOR with the mark clears the high bits of a matching slot and leaves its number, while any other slot gives
	// a larger value. Subtracting 1 turns an empty slot's 0 into the largest value, so that min skips it.
	first, second := binary.LittleEndian.Uint32(bucket)^mark, binary.LittleEndian.Uint32(bucket[4:])^mark
	if number := min(first-1, second-1) + 1; number <= last {
		return number
	}
	return 0
}

// NewIndex numbers keys in their order, and returns those that it kept: a key whose bucket is
// full is left out, so the keys that matter most should come first.
func NewIndex(keys []uint64) (Index, []uint64) {
	keys = keys[:min(len(keys), MaxKeys)]
	x := EmptyIndex(len(keys))
	var kept []uint64
	for _, key := range keys {
		if x.Insert(key, len(kept)+1) {
			kept = append(kept, key)
		}
	}
	return x, kept
}

// EmptyIndex returns an Index with room for the given number of keys.
func EmptyIndex(keys int) Index {
	// A small index gets up to four buckets a key, which costs little and makes a full bucket rare.
	buckets := max(keys, min(4*keys, 4096), 1)
	return make(Index, bucketBytes<<bits.Len(uint(buckets-1)))
}

// Insert gives a key a number, unless it has one or its bucket is full.
func (x Index) Insert(key uint64, number int) bool {
	slot, mark := x.place(hashKey(key))
	if binary.LittleEndian.Uint32(slot) != 0 {
		slot = slot[4:]
	}
	if binary.LittleEndian.Uint32(slot) != 0 || x.Find(key) != 0 {
		return false
	}
	binary.LittleEndian.PutUint32(slot, mark|uint32(number))
	return true
}

// Valid reports whether bytes that were read from a file can be an Index.
func (x Index) Valid() bool { return len(x) >= bucketBytes && bits.OnesCount(uint(len(x))) == 1 }
