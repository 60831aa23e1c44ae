package tree

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unsafe"

	"twical/internal/schema"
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

// The flags of a stored row.
const (
	hasValue = 1 << iota
	erases
	flagBits = iota
)

// appendRows writes each row as three varints (flags and KeepUntil, the key's length, the value's),
// the key and the value. A node has too many rows for CBOR's reflection.
func appendRows(b []byte, rows []Row) []byte {
	for i := range rows {
		r := &rows[i]
		head := uint64(uint32(r.KeepUntil)) << flagBits
		if r.Value != nil {
			head |= hasValue
		}
		if r.Erases {
			head |= erases
		}
		b = binary.AppendUvarint(b, head)
		b = binary.AppendUvarint(b, uint64(len(r.Key)))
		b = binary.AppendUvarint(b, uint64(len(r.Value)))
		b = append(append(b, r.Key...), r.Value...)
	}
	return b
}

// decodeRows reads what appendRows wrote. The rows are parts of b, which must not change afterwards.
func decodeRows(b []byte, count int) ([]Row, error) {
	rows := make([]Row, 0, max(0, min(count, len(b))))
	for len(b) > 0 {
		var numbers [3]uint64
		for i := range numbers {
			number, n := binary.Uvarint(b)
			if n <= 0 {
				return nil, schema.ErrCorrupt
			}
			numbers[i], b = number, b[n:]
		}
		head, keyBytes, valueBytes := numbers[0], numbers[1], numbers[2]
		if keyBytes > uint64(len(b)) || valueBytes > uint64(len(b))-keyBytes {
			return nil, schema.ErrCorrupt
		}
		row := Row{Key: unsafe.String(unsafe.SliceData(b), keyBytes), KeepUntil: post.Day(head >> flagBits), Erases: head&erases != 0}
		if b = b[keyBytes:]; head&hasValue != 0 {
			row.Value = b[:valueBytes:valueBytes]
		}
		rows, b = append(rows, row), b[valueBytes:]
	}
	return rows, nil
}
