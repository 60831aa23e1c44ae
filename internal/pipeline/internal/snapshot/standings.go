package snapshot

import (
	"math/bits"
	"math/rand/v2"

	"twical/internal/mention"
)

// standing is what the log knows of a post: two flags, and the number of the pack with its text.
// It is 0 for a post never heard of.
type standing uint32

const (
	counted standing = 1 << (31 - iota)
	deleted
)

func (s standing) pack() int { return int(s &^ (counted | deleted)) }

// standings maps posts to their standing in some 16 bytes each, about half what a Go map takes.
// It is open addressing with linear probing, in shards that grow by a quarter, one at a time.
type standings struct {
	mixer  uint64 // random and odd, so that chosen ids cannot crowd one place
	shards [256]shard
}

type shard struct {
	slots []slot
	used  int
}

// slot splits the mixed key so as to need no padding.
type slot struct {
	high, low uint32
	standing  standing
}

func newStandings() *standings { return &standings{mixer: rand.Uint64() | 1} }

func (t *standings) locate(key mention.PostKey) (*shard, slot) {
	mixed := uint64(key) * t.mixer
	return &t.shards[mixed>>56], slot{high: uint32(mixed >> 32), low: uint32(mixed)}
}

// find returns the slot with the wanted key, or the empty one where it belongs.
func (s *shard) find(wanted slot) *slot {
	i, _ := bits.Mul32(wanted.high<<8, uint32(len(s.slots)))
	for {
		if at := &s.slots[i]; at.standing == 0 || at.high == wanted.high && at.low == wanted.low {
			return at
		}
		if i++; int(i) == len(s.slots) {
			i = 0
		}
	}
}

func (t *standings) get(key mention.PostKey) standing {
	s, wanted := t.locate(key)
	if s.used == 0 {
		return 0
	}
	return s.find(wanted).standing
}

// add sets flags on a post, or gives it its pack. more is not 0.
func (t *standings) add(key mention.PostKey, more standing) {
	s, wanted := t.locate(key)
	if s.used >= len(s.slots)*5/6 {
		old := s.slots
		s.slots = make([]slot, len(old)*5/4+4)
		for _, moved := range old {
			if moved.standing != 0 {
				*s.find(moved) = moved
			}
		}
	}
	at := s.find(wanted)
	if at.standing == 0 {
		*at = wanted
		s.used++
	}
	at.standing |= more
}
