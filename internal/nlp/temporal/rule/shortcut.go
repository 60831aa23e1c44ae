package rule

import (
	"encoding/binary"
	"math/bits"
)

// shortcuts is a hash table that takes a word's first bytes straight to their node of the trie.
// A walk loads one cache line for each byte, and this loads one for the word.
type shortcuts struct {
	slots []shortcut
	shift uint8
	// complete says that no stem is shorter than a key, so that the table alone can rule a word out.
	complete bool
	// filter is a Bloom filter of the keys. Unlike the slots, it is small enough to stay in the cache.
	filter [1 << filterBits / 64]uint64
}

type shortcut struct {
	key  uint64
	node uint16
}

const (
	keyBytes   = 8
	filterBits = 14
)

// keyOf packs the first keyBytes of a word into a number, padded with zeros.
func keyOf(s string) uint64 {
	switch n := len(s); {
	case n >= keyBytes:
		return binary.LittleEndian.Uint64([]byte(s[:8]))
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) | uint64(binary.LittleEndian.Uint32([]byte(s[n-4:])))<<(8*(n-4)&63)
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)&63) | uint64(s[n-1])<<(8*(n-1)&63)
	}
	return 0
}

// addShortcuts fills the table from the spellings that the trie holds.
func (l *lexicon) addShortcuts(spellings []string) {
	size := bits.Len(uint(2 * len(spellings)))
	l.shortcuts = shortcuts{slots: make([]shortcut, 1<<size), shift: uint8(64 - size), complete: true}
	for _, spelling := range spellings {
		word := spelling[:min(len(spelling), keyBytes)]
		for i := range len(word) {
			if word[i] == ' ' || word[i] == '*' && i == len(spelling)-1 {
				l.complete = l.complete && word[i] == ' '
				word = word[:i]
				break
			}
		}
		node, _ := l.walk(0, word)
		l.addShortcut(keyOf(word), node)
	}
}

func hashOf(key uint64) uint64 { return key * 0x9E3779B97F4A7C15 }

// mayHold rules out most keys that have no slot.
func (s *shortcuts) mayHold(key uint64) bool {
	bit := hashOf(key) >> (64 - filterBits)
	return s.filter[bit/64]>>(bit%64)&1 != 0
}

func (s *shortcuts) addShortcut(key uint64, node int) {
	bit := hashOf(key) >> (64 - filterBits)
	s.filter[bit/64] |= 1 << (bit % 64)
	*s.slotOf(key) = shortcut{key, uint16(node)}
}

// mayList rules out most words that are not listed, and have no listed stem.
func (s *shortcuts) mayList(word string) bool { return !s.complete || s.mayHold(keyOf(word)) }

// slotOf returns the slot that holds a key, or else the empty one where it belongs.
func (s *shortcuts) slotOf(key uint64) *shortcut {
	for i := int(hashOf(key) >> (s.shift & 63)); ; i = (i + 1) & (len(s.slots) - 1) {
		if slot := &s.slots[i]; slot.key == key || slot.key == 0 {
			return slot
		}
	}
}

// find is walk from the root, except that it may stop at the root for a word that is not listed,
// has no listed stem, and cannot be taken apart.
func (l *lexicon) find(word string) (at, read int) {
	key := keyOf(word)
	if l.mayHold(key) {
		if slot := l.slotOf(key); slot.key != 0 && len(word) <= keyBytes {
			return int(slot.node), len(word)
		} else if slot.key != 0 {
			at, read = l.walk(int(slot.node), word[keyBytes:])
			return at, keyBytes + read
		}
	}
	if l.complete && isPlain(key, len(word)) {
		return 0, 0
	}
	return l.walk(0, word)
}

// isPlain reports whether a word's key has no digit or sign, at which it might come apart, and is
// not long enough to be a date word with a letter doubled. It tests all bytes at once.
func isPlain(key uint64, length int) bool {
	const ones, highs, shortestStretched = 0x0101010101010101, 0x8080808080808080, 6
	hasByteBelow := func(x, limit uint64) bool { return (x-ones*limit)&^x&highs != 0 }
	padding := ^uint64(0) << (8 * min(length, keyBytes))
	return !hasByteBelow(key|padding, '9'+1) && (length < shortestStretched || !hasByteBelow(key^key>>8|padding, 1))
}
