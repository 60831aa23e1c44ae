package rule

import (
	"math/bits"
	"slices"

	"twical/internal/nlp/token"
	"twical/internal/swar"
)

// shortcuts takes a word's key straight to its node of the trie. A walk loads one cache line for each
// byte, and this loads one for the word, without a branch.
//
// It is a perfect hash table: keys fall into groups, and each group has a multiplier that puts its keys in free slots.
type shortcuts struct {
	groups [1 << groupBits]group
	slots  []shortcut // a power of two
	// complete says that no stem is shorter than a key, so that the table alone can rule a word out.
	complete bool
}

type group struct {
	multiplier uint16
	// filter has a bit for each key. It keeps most other words from loading a slot, which leaves more of the cache to the taggers.
	filter uint16
}

// shortcut has a copy of what most callers need of its node. It is half a cache line.
type shortcut struct {
	key       uint64
	class     Class
	followers uint64
	value     int16
	node      uint16
}

// A key times goldenRatio is its hash. The top bits choose its group, and the next four its bit in the filter.
const (
	goldenRatio = 0x9E3779B97F4A7C15
	groupBits   = 10
	filterShift = 64 - groupBits - 4
)

// addShortcuts fills the table from the spellings that the trie holds.
func (l *lexicon) addShortcuts(spellings []string) {
	l.complete = true
	groups, keys := make([][]shortcut, 1<<groupBits), uint(0)
	for _, spelling := range spellings {
		word := spelling[:min(len(spelling), token.KeyBytes)]
		for i := range len(word) {
			if word[i] == ' ' || word[i] == '*' && i == len(spelling)-1 {
				l.complete = l.complete && word[i] == ' '
				word = word[:i]
				break
			}
		}
		at, _ := l.walk(0, word)
		n := &l.nodes[at]
		s := shortcut{token.KeyOf(word), n.class, n.followers, n.value, uint16(at)}
		if group := &groups[s.key*goldenRatio>>(64-groupBits)]; !slices.Contains(*group, s) {
			*group, keys = append(*group, s), keys+1
		}
	}
	l.slots = make([]shortcut, 1<<bits.Len(keys+keys/2))
	for g, members := range groups {
		for _, s := range members {
			l.groups[g].filter |= 1 << (s.key * goldenRatio >> filterShift & 15)
		}
		for l.groups[g].multiplier = 1; !l.fill(members); {
			l.groups[g].multiplier += 2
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

func (s *shortcuts) slotOf(key uint64) *shortcut {
	hash := key * goldenRatio
	g := &s.groups[hash>>(64-groupBits)]
	return &s.slots[hash*uint64(g.multiplier)>>48&uint64(len(s.slots)-1)&-(uint64(g.filter)>>(hash>>filterShift&15)&1)]
}

// shortcutOf returns the zero shortcut, which leads to the root, if no listed word has the key.
func (s *shortcuts) shortcutOf(key uint64) *shortcut {
	// Loading one of two addresses takes no branch.
	slot := s.slotOf(key)
	return [2]*shortcut{&noShortcut, slot}[bit(slot.key == key)&1]
}

var noShortcut shortcut

// stopsShort is not 0 if the shortcut covers only the start of a token.
func (s *shortcut) stopsShort(t *token.Token) uint64 {
	return uint64(s.node) & uint64(int64(token.KeyBytes-len(t.Norm))>>63)
}

// find is walk from the root, except that it may stop at the root for a word that is not listed
// and has no listed stem.
func (l *lexicon) find(word string, key uint64) (at, read int) {
	switch at = int(l.shortcutOf(key).node); {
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
	masks := &apartMasks[min(uint(length), token.KeyBytes)]
	return swar.Below(key, '9'+1)&masks[0] | swar.Below(key^key>>8, 1)&masks[1]
}

// apartMasks has, by a word's length, the bytes of its key that count in each of those two tests.
var apartMasks = func() (masks [token.KeyBytes + 1][2]uint64) {
	const shortestStretched = 6
	for length := range masks {
		masks[length] = [2]uint64{swar.First(length), swar.First(length) * bit(length >= shortestStretched)}
	}
	return masks
}()

// bit lets several conditions share one branch, where no processor could guess each of them.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
