package tree

import (
	"encoding/binary"
	"math"
	"sort"
	"strings"
	"unsafe"

	"twical/internal/schema"
	"twical/shared/post"
)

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

// packedRows is what appendRows wrote, with an index, so that a read decodes only the rows that it wants. It has
// no pointers for the garbage collector to follow. Its rows are parts of data, which must not change.
type packedRows struct {
	data   []byte
	starts []uint32
}

// indexRows checks that data holds whole rows. The count only sizes the index.
func indexRows(data []byte, count int) (packedRows, error) {
	p := packedRows{data, make([]uint32, 0, max(0, min(count, len(data))))}
	for rest := data; len(rest) > 0; {
		p.starts = append(p.starts, uint32(len(data)-len(rest)))
		_, keyBytes, valueBytes, n := readRowHead(rest)
		if left := uint64(len(rest) - n); n == 0 || keyBytes > left || valueBytes > left-keyBytes || len(data) > math.MaxInt32 {
			return packedRows{}, schema.ErrCorrupt
		}
		rest = rest[n+int(keyBytes+valueBytes):]
	}
	return p, nil
}

// readRowHead reads the three varints of a row. n is their length, or 0 if they are not whole.
func readRowHead(b []byte) (head, keyBytes, valueBytes uint64, n int) {
	var numbers [3]uint64
	for i := range numbers {
		number, length := binary.Uvarint(b[n:])
		if length <= 0 {
			return 0, 0, 0, 0
		}
		numbers[i], n = number, n+length
	}
	return numbers[0], numbers[1], numbers[2], n
}

func (p *packedRows) row(i int) Row {
	b := p.data[p.starts[i]:]
	head, keyBytes, valueBytes, n := readRowHead(b)
	b = b[n:]
	row := Row{Key: unsafe.String(unsafe.SliceData(b), keyBytes), KeepUntil: post.Day(head >> flagBits), Erases: head&erases != 0}
	if head&hasValue != 0 {
		row.Value = b[keyBytes:][:valueBytes:valueBytes]
	}
	return row
}

// search returns the index of the first row, from first on, whose key is not before key. It takes growing steps,
// so that a series of ascending keys costs no more than one pass.
func (p *packedRows) search(first int, key string) int {
	step := 1
	for ; first+step <= len(p.starts) && p.row(first+step-1).Key < key; step *= 2 {
		first += step
	}
	return first + sort.Search(min(step-1, len(p.starts)-first), func(i int) bool { return p.row(first+i).Key >= key })
}

func (p *packedRows) slice(first, end int) []Row {
	rows := make([]Row, end-first)
	for i := range rows {
		rows[i] = p.row(first + i)
	}
	return rows
}

// A selection decodes some of a node's rows.
type selection func(*packedRows) []Row

func allRows(p *packedRows) []Row { return p.slice(0, len(p.starts)) }

func noRows(*packedRows) []Row { return nil }

func rowsBetween(from, to string) selection {
	return func(p *packedRows) []Row {
		first := p.search(0, from)
		return p.slice(first, p.search(first, to))
	}
}

// rowsWith selects the rows whose keys start with any of some sorted prefixes.
func rowsWith(prefixes []string) selection {
	return func(p *packedRows) (rows []Row) {
		i := 0
		for _, prefix := range prefixes {
			for i = p.search(i, prefix); i < len(p.starts) && strings.HasPrefix(p.row(i).Key, prefix); i++ {
				rows = append(rows, p.row(i))
			}
		}
		return rows
	}
}
