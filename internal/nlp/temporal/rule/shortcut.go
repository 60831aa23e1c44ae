package rule

import (
	"math/bits"
	"slices"

	"twical/internal/nlp/token"
	"twical/internal/swar"
)

// shortcuts takes a word's key straight to its node of the trie. A walk loads one cache line for each
// byte, and this loads two for the word, without a branch.
//
// It is a perfect hash table: keys fall into groups, and each group has a multiplier that puts its keys in free slots.
type shortcuts struct {
	multipliers [1 << groupBits]uint16
	slots       []shortcut
	shift       uint8
	// complete says that no stem is shorter than a key, so that the table alone can rule a word out.
	complete bool
}

type shortcut struct {
	key  uint64
	node uint16
}

const groupBits = 10

// addShortcuts fills the table from the spellings that the trie holds.
func (l *lexicon) addShortcuts(spellings []string) {
	size := bits.Len(uint(2 * len(spellings)))
	l.shortcuts = shortcuts{slots: make([]shortcut, 1<<size), shift: uint8(64 - size), complete: true}
	groups := make([][]shortcut, 1<<groupBits)
	for _, spelling := range spellings {
		word := spelling[:min(len(spelling), token.KeyBytes)]
		for i := range len(word) {
			if word[i] == ' ' || word[i] == '*' && i == len(spelling)-1 {
				l.complete = l.complete && word[i] == ' '
				word = word[:i]
				break
			}
		}
		node, _ := l.walk(0, word)
		s := shortcut{token.KeyOf(word), uint16(node)}
		if group := &groups[hashOf(s.key)>>(64-groupBits)]; !slices.Contains(*group, s) {
			*group = append(*group, s)
		}
	}
	for g, group := range groups {
		for l.multipliers[g] = 1; !l.fill(group); {
			l.multipliers[g] += 2
		}
	}
}

// fill puts a group in its slots, unless one of them is taken.
func (s *shortcuts) fill(group []shortcut) bool {
	for i, next := range group {
		if s.slotOf(next.key).node != 0 {
			for _, placed := range group[:i] {
				*s.slotOf(placed.key) = shortcut{}
			}
			return false
		}
		*s.slotOf(next.key) = next
	}
	return true
}

func hashOf(key uint64) uint64 { return key * 0x9E3779B97F4A7C15 }

func (s *shortcuts) slotOf(key uint64) *shortcut {
	hash := hashOf(key)
	return &s.slots[hash*uint64(s.multipliers[hash>>(64-groupBits)])>>(s.shift&63)]
}

// nodeOf returns the node of a key's bytes, or the root if no listed word has that key.
func (s *shortcuts) nodeOf(key uint64) int {
	slot := s.slotOf(key)
	return int(uint64(slot.node) & -bit(slot.key == key))
}

// find is walk from the root, except that it may stop at the root for a word that is not listed
// and has no listed stem.
func (l *lexicon) find(word string, key uint64) (at, read int) {
	switch at = l.nodeOf(key); {
	case at == 0 && l.complete:
		return 0, 0
	case at == 0:
		return l.walk(0, word)
	case len(word) <= token.KeyBytes:
		return at, len(word)
	}
	at, read = l.walk(at, word[token.KeyBytes:])
	return at, token.KeyBytes + read
}

// mayComeApart is not 0 if a word's key has a digit or a sign, or if the word is long enough to be a
// date word with a letter doubled, and has one.
func mayComeApart(key uint64, length int) uint64 {
	const shortestStretched = 6
	doubled := swar.Below(key^key>>8, 1) & -bit(length >= shortestStretched)
	return (swar.Below(key, '9'+1) | doubled) & swar.First(min(length, token.KeyBytes))
}

// bit lets several conditions share one branch, where no processor could guess each of them.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
