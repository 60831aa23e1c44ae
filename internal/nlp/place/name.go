package place

import (
	"twical/internal/namekind"
	"twical/internal/nlp/token"
)

// Key is the hash of a name, or of the last word of longer names.
type Key uint64

func (k Key) slot() int           { return int(k >> 48) }
func (k Key) fingerprint() uint32 { return uint32(k>>16) &^ usageMask }

// with mixes a word into a key, by FNV-1a. Keys are stored in models, so this must not change.
func (k Key) with(word string) Key {
	const prime = 1099511628211
	for i := range len(word) {
		k = (k ^ Key(word[i])) * prime
	}
	return k.and(' ')
}

func (k Key) and(value uint64) Key {
	k = (k ^ Key(value)) * 0x9E3779B97F4A7C15
	return k ^ k>>29
}

// NameKey returns the Key of a whole name.
func NameKey(tokens []token.Token) Key {
	key := Key(1)
	for i := range tokens {
		key = key.with(tokens[i].Norm)
	}
	return key
}

// LastWordKey returns the Key that "Harbor Hall" shares with "Town Hall".
func LastWordKey(word string) Key { return Key(2).with(word) }

// Usage says how a name is used: how often it names an area ("in X"), and how often a venue ("at X").
// Each is a level from 0 to 4. It also holds the name's list and meaning. The zero Usage is that of an unknown name.
type Usage uint16

const usageMask = 1<<13 - 1

// NewUsage returns the Usage of a name from three counts: all its uses, those as an area, and those as a venue.
func NewUsage(seen, asArea, asVenue int) Usage {
	level := func(n int) (level Usage) {
		for _, share := range [...]float64{0.04, 0.12, 0.25, 0.45} {
			if float64(n)/float64(seen+2) >= share {
				level++
			}
		}
		return level
	}
	return 1<<6 | level(asArea)<<3 | level(asVenue)
}

// The lists that a name or a last word can be on.
const (
	ListedPlace    Usage = 2 << 6
	ListedOccasion Usage = 3 << 6
)

// Listed returns the Usage of a name that is on a list.
func (u Usage) Listed(list Usage) Usage { return u&^ListedOccasion | list }

// Meaning returns the Usage of a name that mostly means a thing of that kind.
func (u Usage) Meaning(kind namekind.Kind) Usage { return u | Usage(kind+1)<<8 }

// meaning is 0 if the name's kind is not known, and else one more than its namekind.Kind.
func (u Usage) meaning() uint64 { return uint64(u >> 8) }

func (u Usage) meansPlace() bool {
	kind := namekind.Kind(u.meaning()) - 1
	return kind == namekind.Place || kind == namekind.Venue
}

// kind is 0 for an unknown name, and 1 for one that the posts had but no list has. Higher values say which list it
// is on.
func (u Usage) kind() uint64 { return uint64(u >> 6 & 3) }

func (u Usage) area() uint64  { return uint64(u >> 3 & 7) }
func (u Usage) venue() uint64 { return uint64(u & 7) }
