package mention

import (
	"encoding/binary"
	"slices"
	"time"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
)

// writer appends the fields of a Protocol Buffers message, leaving out zero values.
type writer []byte

// varint uses package binary, whose function is small enough to be inlined.
func (w *writer) varint(n uint64) { *w = binary.AppendUvarint(*w, n) }

func (w *writer) tag(field protowire.Number, kind protowire.Type) {
	w.varint(protowire.EncodeTag(field, kind))
}

func (w *writer) number(field protowire.Number, n uint64) {
	if n != 0 {
		w.tag(field, protowire.VarintType)
		w.varint(n)
	}
}

func (w *writer) signed(field protowire.Number, n int64) { w.number(field, protowire.EncodeZigZag(n)) }

func (w *writer) hash(field protowire.Number, n uint64) {
	if n != 0 {
		w.tag(field, protowire.Fixed64Type)
		*w = binary.LittleEndian.AppendUint64(*w, n)
	}
}

func (w *writer) text(field protowire.Number, s string) {
	if s != "" {
		w.tag(field, protowire.BytesType)
		w.varint(uint64(len(s)))
		*w = append(*w, s...)
	}
}

// time writes a packed list of seconds, nanoseconds and the zone's offset.
func (w *writer) time(field protowire.Number, t time.Time) {
	if t.IsZero() {
		return
	}
	_, offset := t.Zone()
	start := w.openField(field)
	for _, n := range [...]int64{t.Unix(), int64(t.Nanosecond()), int64(offset)} {
		w.varint(protowire.EncodeZigZag(n))
	}
	w.close(start)
}

func writeHashes[T ~uint32](w *writer, field protowire.Number, hashes []T) {
	start := w.openField(field)
	for _, hash := range hashes {
		*w = protowire.AppendFixed32(*w, uint32(hash))
	}
	w.close(start)
}

// open leaves one byte for the length of what follows. Give its result to close.
func (w *writer) open() (start int) {
	*w = append(*w, 0)
	return len(*w)
}

func (w *writer) openField(field protowire.Number) (start int) {
	w.tag(field, protowire.BytesType)
	return w.open()
}

func (w *writer) openPart(field protowire.Number, s Span) (start int) {
	start = w.openField(field)
	w.number(partSpan, packBytes(s.First, s.End, s.Sentence))
	return start
}

// close fills in the length, and makes room if it needs more than one byte.
func (w *writer) close(start int) {
	if length := len(*w) - start; length < 0x80 {
		(*w)[start-1] = byte(length)
		return
	}
	var buffer [binary.MaxVarintLen64]byte
	length := protowire.AppendVarint(buffer[:0], uint64(len(*w)-start))
	(*w)[start-1] = length[0]
	*w = slices.Insert(*w, start, length[1:]...)
}

func packFlags(flags ...bool) (n uint64) {
	for i, set := range flags {
		if set {
			n |= 1 << i
		}
	}
	return n
}

func packBytes(values ...uint8) (n uint64) {
	for i, value := range values {
		n |= uint64(value) << (8 * i)
	}
	return n
}

// reader steps through the fields of a message. After next, a field's value is in number or in bytes.
type reader struct {
	rest   []byte
	failed bool

	field  protowire.Number
	number uint64
	bytes  []byte
}

func (r *reader) next() bool {
	if len(r.rest) == 0 {
		return false
	}
	// Most tags are one byte, and so is the number or the length after them.
	if b := r.rest; len(b) >= 2 && b[0]|b[1] < 0x80 && b[0] >= 8 {
		switch kind, n := protowire.Type(b[0]&7), int(b[1]); {
		case kind == protowire.VarintType:
			r.field, r.number, r.bytes, r.rest = protowire.Number(b[0]>>3), uint64(n), nil, b[2:]
			return true
		case kind == protowire.BytesType && 2+n <= len(b):
			r.field, r.number, r.bytes, r.rest = protowire.Number(b[0]>>3), 0, b[2:2+n], b[2+n:]
			return true
		}
	}
	field, kind, n := protowire.ConsumeTag(r.rest)
	if n > 0 {
		r.field, r.number, r.bytes, r.rest = field, 0, nil, r.rest[n:]
		switch kind {
		case protowire.VarintType:
			r.number, n = protowire.ConsumeVarint(r.rest)
		case protowire.Fixed64Type:
			r.number, n = protowire.ConsumeFixed64(r.rest)
		case protowire.BytesType:
			r.bytes, n = protowire.ConsumeBytes(r.rest)
		default:
			n = protowire.ConsumeFieldValue(field, kind, r.rest)
		}
	}
	if n < 0 {
		r.failed = true
		return false
	}
	r.rest = r.rest[n:]
	return true
}

func (r *reader) signed() int64 { return protowire.DecodeZigZag(r.number) }

// text returns a string that shares the message's bytes.
func (r *reader) text() string { return unsafe.String(unsafe.SliceData(r.bytes), len(r.bytes)) }

func (r *reader) time() time.Time {
	var parts [3]int64
	for i, b := 0, r.bytes; i < len(parts); i++ {
		value, n := protowire.ConsumeVarint(b)
		if n < 0 {
			r.failed = true
			return time.Time{}
		}
		parts[i], b = protowire.DecodeZigZag(value), b[n:]
	}
	return InZone(time.Unix(parts[0], parts[1]), int(parts[2]))
}

func (r *reader) unpackFlags(flags ...*bool) {
	for i, flag := range flags {
		*flag = r.number>>i&1 != 0
	}
}

func (r *reader) unpackBytes(values ...*uint8) {
	for i, value := range values {
		*value = uint8(r.number >> (8 * i))
	}
}
