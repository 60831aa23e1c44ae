package tagger

import (
	"encoding/binary"
	"math/bits"
)

// index maps a key to a number from 1 up, and an unknown key to 0, with one read and no branch.
// It is a power of two of buckets. A bucket has two slots of 32 bits: 12 from the key, to tell it
// from others, and 20 for its number. One unknown key in about 5,000 is taken for a known one.
type index []byte

const (
	bucketBytes = 8
	numberBits  = 20
	maxKeys     = 1<<numberBits - 1
)

// place returns a key's bucket, and the key's bits as they stand in a slot.
func (x index) place(key uint64) (bucket, mark uint32) {
	high, low := bits.Mul64(key^0x243F6A8885A308D3, 0x9E3779B97F4A7C15)
	hash := (high ^ low) * 0xD6E8FEB86659FD93
	return uint32(hash>>27) & uint32(len(x)/bucketBytes-1), uint32(hash>>52) << numberBits
}

func (x index) find(key uint64) int { return int(x.numberAt(x.place(key))) }

// numberAt is the second half of find.
func (x index) numberAt(bucket, mark uint32) uint32 {
	offset := int(bucket) * bucketBytes
	slots := binary.LittleEndian.Uint64(x[offset : offset+bucketBytes])
	// A slot with the key's mark leaves only its number, which is lower than what any other leaves.
	// Subtracting 1 wraps an empty slot's 0 round. None of this branches, so it need not wait for the read.
	first, second := uint32(slots)^mark, uint32(slots>>32)^mark
	number := min(first-1, second-1) + 1
	if number > maxKeys {
		number = 0
	}
	return number
}

// newIndex numbers keys in their order, and returns those that it kept: a key whose bucket is
// full is left out, so the keys that matter most should come first.
func newIndex(keys []uint64) (index, []uint64) {
	keys = keys[:min(len(keys), maxKeys)]
	x := emptyIndex(len(keys))
	var kept []uint64
	for _, key := range keys {
		if x.insert(key, len(kept)+1) {
			kept = append(kept, key)
		}
	}
	return x, kept
}

func emptyIndex(keys int) index {
	// Up to a few thousand keys, room is cheap and hardly any is left out.
	buckets := max(keys, min(4*keys, 4096), 1)
	return make(index, bucketBytes<<bits.Len(uint(buckets-1)))
}

// insert gives a key a number, unless it has one or its bucket is full.
func (x index) insert(key uint64, number int) bool {
	bucket, mark := x.place(key)
	offset := int(bucket) * bucketBytes
	if binary.LittleEndian.Uint32(x[offset:]) != 0 {
		offset += 4
	}
	if binary.LittleEndian.Uint32(x[offset:]) != 0 || x.find(key) != 0 {
		return false
	}
	binary.LittleEndian.PutUint32(x[offset:], mark|uint32(number))
	return true
}

func (x index) valid() bool { return len(x) >= bucketBytes && bits.OnesCount(uint(len(x))) == 1 }
