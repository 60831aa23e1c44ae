package tree

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"

	"twical/shared/post"
)

// Row is a key and its value. Those that a Tree returns share its memory: do not change them, and
// copy what is kept for long.
type Row struct {
	Key   string
	Value []byte // nil deletes the row
	// KeepUntil is the last value of Tree.Horizon at which the row still exists, or 0 for ever.
	KeepUntil post.Day
	// Erases says that an earlier value of the key must leave the bucket at the next purge, and not
	// only when the tree happens to rewrite it.
	Erases bool
}

// Erase returns the row that deletes a key, and has its value purged.
func Erase(key string) Row { return Row{Key: key, Erases: true} }

// rowOverhead is about what a row takes besides its key and value.
const rowOverhead = 8

func (r *Row) size() int { return len(r.Key) + len(r.Value) + rowOverhead }

func sizeOf(rows []Row) (size int) {
	for i := range rows {
		size += rows[i].size()
	}
	return size
}

// inOrder sorts rows by key, and keeps the last of each key.
func inOrder(rows []Row) []Row {
	// Most keys differ in their first 16 bytes, which are compared as numbers.
	type place struct {
		high, low uint64
		index     int
	}
	order := make([]place, len(rows))
	for i := range order {
		var head [16]byte
		copy(head[:], rows[i].Key)
		order[i] = place{binary.BigEndian.Uint64(head[:]), binary.BigEndian.Uint64(head[8:]), i}
	}
	slices.SortFunc(order, func(a, b place) int {
		if a.high != b.high {
			return cmp.Compare(a.high, b.high)
		} else if a.low != b.low {
			return cmp.Compare(a.low, b.low)
		}
		return cmp.Or(strings.Compare(rows[a.index].Key, rows[b.index].Key), a.index-b.index)
	})
	sorted := make([]Row, 0, len(rows))
	for _, p := range order {
		row := rows[p.index]
		if last := len(sorted) - 1; last >= 0 && sorted[last].Key == row.Key {
			row.Erases, sorted = row.Erases || sorted[last].Erases, sorted[:last]
		}
		sorted = append(sorted, row)
	}
	return sorted
}

// merge returns the rows of two sorted lists in order. The result may be one of the two.
func merge(newer, older []Row) []Row {
	if len(newer) == 0 {
		return older
	} else if len(older) == 0 {
		return newer
	}
	merged := make([]Row, 0, len(newer)+len(older))
	for _, row := range newer {
		for len(older) > 0 && older[0].Key < row.Key {
			merged, older = append(merged, older[0]), older[1:]
		}
		if len(older) > 0 && older[0].Key == row.Key {
			row.Erases, older = row.Erases || older[0].Erases, older[1:]
		}
		merged = append(merged, row)
	}
	return append(merged, older...)
}

// search returns the index of the first row whose key is not before key.
func search(rows []Row, key string) int {
	return sort.Search(len(rows), func(i int) bool { return rows[i].Key >= key })
}

// between returns the rows from one key up to another.
func between(rows []Row, from, to string) []Row {
	rows = rows[search(rows, from):]
	return rows[:search(rows, to)]
}

// After returns the first key after all that start with prefix, which has a byte below 0xff.
func After(prefix string) string {
	end := len(prefix)
	for prefix[end-1] == 0xff {
		end--
	}
	return prefix[:end-1] + string([]byte{prefix[end-1] + 1})
}
