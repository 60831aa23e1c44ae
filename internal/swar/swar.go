// Package swar tests eight bytes of text at once, in an ordinary register ("SIMD within a register").
//
// The first byte is the lowest. A test returns flags: the top bit of each byte that passes.
package swar

import (
	"encoding/binary"
	"math/bits"
)

// The lowest and the highest bit of each byte.
const (
	Ones    = 0x0101010101010101
	TopBits = 0x8080808080808080
)

// Load returns the first eight bytes of s.
func Load(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

var firstBytes = [16]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, 1<<56 - 1, 1<<64 - 1}

// First returns a mask of the first n bytes, up to eight.
func First(n int) uint64 { return firstBytes[n&15] }

// Between flags the bytes from low to high, which are ASCII.
func Between(eight, low, high uint64) uint64 {
	ascii := eight &^ TopBits
	return (ascii + (0x80-low)*Ones) &^ (ascii + (0x7F-high)*Ones) &^ eight & TopBits
}

// Below flags the first byte that is below a limit of up to 0x80, and none before it. Later flags may be wrong.
func Below(eight, limit uint64) uint64 { return (eight - limit*Ones) &^ eight & TopBits }

// Equal flags the first byte that is c, and none before it. Later flags may be wrong.
func Equal(eight, c uint64) uint64 { return Below(eight^c*Ones, 1) }

// Index returns the place of the first flag, or 8 if there is none.
func Index(flags uint64) int { return int(uint(bits.TrailingZeros64(flags)) / 8) }

// Count returns the number of flags.
func Count(flags uint64) int { return int(flags >> 7 * Ones >> 56) }
