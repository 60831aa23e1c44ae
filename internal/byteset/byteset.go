// Package byteset finds the first byte of a text that is in a set, with AVX2 or NEON where the processor has them.
package byteset

// Set is a set of bytes.
type Set struct {
	// A byte is in the set if the entries of its low and its high four bits share a bit.
	low, high [16]uint8
	has       [256]bool
}

// Of returns the set of the bytes that pass a test. Written as a square of 16 by 16, the set may
// have at most eight different rows.
func Of(test func(byte) bool) *Set {
	s, bitOfRow := new(Set), map[[16]bool]uint8{{}: 0}
	for c := range s.has {
		s.has[c] = test(byte(c))
	}
	for high := range s.high {
		row := [16]bool(s.has[16*high:])
		if _, known := bitOfRow[row]; !known {
			if len(bitOfRow) > 8 {
				panic("byteset: more than eight different rows")
			}
			bitOfRow[row] = 1 << (len(bitOfRow) - 1)
		}
		s.high[high] = bitOfRow[row]
		for low, has := range row {
			if has {
				s.low[low] |= bitOfRow[row]
			}
		}
	}
	return s
}

// Index returns the offset of the first byte of text that is in the set, or else the length of text.
func (s *Set) Index(text string) int {
	if len(text) >= vectorBytes && hasVectors {
		return indexVector(s, text)
	}
	return s.indexPortable(text)
}

const vectorBytes = 16

func (s *Set) indexPortable(text string) (i int) {
	for i < len(text) && !s.has[text[i]] {
		i++
	}
	return i
}
