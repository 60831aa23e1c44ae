package count

import (
	"hash/maphash"
	"strings"
)

// index is a place in a table. The first is 1, so that 0 can end a chain.
type index uint32

const chunkRows = 1 << 10

// table is a list that grows by chunks, so that it never copies or moves its items.
type table[T any] struct {
	chunks []*[chunkRows]T
	last   index
}

func (t *table[T]) next() index   { return t.last + 1 }
func (t *table[T]) at(i index) *T { return &t.chunks[i/chunkRows][i%chunkRows] }

func (t *table[T]) add(item T) index {
	t.last++
	if int(t.last/chunkRows) == len(t.chunks) {
		t.chunks = append(t.chunks, new([chunkRows]T))
	}
	*t.at(t.last) = item
	return t.last
}

// slots is a hash index into a table, with linear probing. It costs about 8 bytes an item, where
// a Go map would hold each key a second time and cost 30.
type slots []index

var seed = maphash.MakeSeed()

// find returns the slot of the item that matches, or else the empty slot where it belongs.
func (s slots) find(hash uint64, matches func(index) bool) *index {
	for mask := uint64(len(s) - 1); ; hash++ {
		if slot := &s[hash&mask]; *slot == 0 || matches(*slot) {
			return slot
		}
	}
}

// makeRoom keeps the slots under two thirds full, for a table that gets one more item.
func (s *slots) makeRoom(items index, hashOf func(index) uint64) {
	if 3*int(items+1) <= 2*len(*s) {
		return
	}
	*s = make(slots, max(2*len(*s), 64))
	for i := index(1); i <= items; i++ {
		*s.find(hashOf(i), func(index) bool { return false }) = i
	}
}

// keyed is a table whose items are found by two numbers.
type keyed[T any] struct {
	items table[keyedItem[T]]
	slots slots
}

type keyedItem[T any] struct {
	key   [2]uint32
	value T
}

func (k *keyed[T]) at(i index) *T { return &k.items.at(i).value }

func (k *keyed[T]) key(i index) (a, b uint32) { return k.items.at(i).key[0], k.items.at(i).key[1] }

func (k *keyed[T]) slot(key [2]uint32) *index {
	return k.slots.find(maphash.Comparable(seed, key), func(i index) bool { return k.items.at(i).key == key })
}

// find returns an item's index, or 0. The table must not be empty.
func (k *keyed[T]) find(a, b uint32) index { return *k.slot([2]uint32{a, b}) }

// put returns an item, which is zero if it is new.
func (k *keyed[T]) put(a, b uint32) (index, *T) {
	k.slots.makeRoom(k.items.last, func(i index) uint64 { return maphash.Comparable(seed, k.items.at(i).key) })
	slot := k.slot([2]uint32{a, b})
	if *slot == 0 {
		*slot = k.items.add(keyedItem[T]{key: [2]uint32{a, b}})
	}
	return *slot, k.at(*slot)
}

// textID names a string in texts. The empty string is 0.
type textID index

const textPageBytes = 1 << 16

// texts keeps each distinct string once, in pages, so that the collector has no pointer to follow
// for each.
type texts struct {
	pages []*strings.Builder
	spans table[textSpan]
	slots slots
}

type textSpan struct{ page, start, end uint32 }

func (t *texts) intern(s string) textID {
	if s == "" {
		return 0
	}
	t.slots.makeRoom(t.spans.last, func(i index) uint64 { return maphash.String(seed, t.get(textID(i))) })
	slot := t.slots.find(maphash.String(seed, s), func(i index) bool { return t.get(textID(i)) == s })
	if *slot == 0 {
		if n := len(t.pages); n == 0 || t.pages[n-1].Len()+len(s) > textPageBytes {
			t.pages = append(t.pages, new(strings.Builder))
			t.pages[n].Grow(textPageBytes)
		}
		page := t.pages[len(t.pages)-1]
		page.WriteString(s)
		*slot = t.spans.add(textSpan{uint32(len(t.pages) - 1), uint32(page.Len() - len(s)), uint32(page.Len())})
	}
	return textID(*slot)
}

func (t *texts) get(id textID) string {
	if id == 0 {
		return ""
	}
	span := t.spans.at(index(id))
	return t.pages[span.page].String()[span.start:span.end]
}
