package oneshot

import (
	"hash/maphash"

	"twical/internal/mention"
)

// keySet is a set of keys in 10 to 20 bytes each, which is half of what a map takes. It is the one
// thing that grows with every counted post. Its tables grow one at a time, so the whole is never held twice.
type keySet struct {
	tables  [256]keyTable
	hasZero bool // zero marks an empty slot
	size    int64
}

// keyTable is a hash table with linear probing.
type keyTable struct {
	slots []mention.PostKey
	used  int
}

// Authors can choose ids, and so keys. With a secret seed they cannot choose slots.
var slotSeed = maphash.MakeSeed()

// add reports whether the key is new.
func (s *keySet) add(key mention.PostKey) (isNew bool) {
	if key == 0 {
		isNew, s.hasZero = !s.hasZero, true
	} else {
		isNew = s.tables[uint8(key)].add(key)
	}
	if isNew {
		s.size++
	}
	return isNew
}

func (t *keyTable) add(key mention.PostKey) bool {
	if 5*t.used >= 4*len(t.slots) {
		old := t.slots
		t.slots = make([]mention.PostKey, max(2*len(old), 8))
		for _, kept := range old {
			if kept != 0 {
				*t.slotOf(kept) = kept
			}
		}
	}
	slot := t.slotOf(key)
	if *slot == key {
		return false
	}
	*slot = key
	t.used++
	return true
}

// slotOf returns the slot that holds a key, or else the empty one where it belongs.
func (t *keyTable) slotOf(key mention.PostKey) *mention.PostKey {
	for i, mask := maphash.Comparable(slotSeed, key), uint64(len(t.slots)-1); ; i++ {
		if slot := &t.slots[i&mask]; *slot == 0 || *slot == key {
			return slot
		}
	}
}
