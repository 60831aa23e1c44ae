package wire

import (
	"encoding/binary"
	"math"
	"sync"
	"time"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Codec either writes or reads fields. A type lists its fields once, in one function that serves
// both ways, so that the two cannot disagree. After bad input it reads zeros.
type Codec struct {
	data    []byte // written so far, or left to read
	reading bool
	failed  bool
}

var writers = sync.Pool{New: func() any { return new(Codec) }}

// marshal passes use the fields that code lists, in a buffer that it must not keep.
func marshal[T any](code func(*Codec), use func(payload []byte) T) T {
	c := writers.Get().(*Codec)
	defer writers.Put(c)
	c.data = c.data[:0]
	code(c)
	return use(c.data)
}

// Sum returns a hash of the fields that code lists.
func Sum(code func(*Codec)) uint64 { return marshal(code, xxh3.Hash) }

// Unmarshal fills the fields that code lists. Its strings and bytes are parts of payload, which must
// not change afterwards.
func Unmarshal(payload []byte, code func(*Codec)) error {
	c := Codec{data: payload, reading: true}
	if code(&c); c.failed || len(c.data) > 0 {
		return ErrCorrupt
	}
	return nil
}

// Encode returns the frame of the fields that code lists.
func Encode(kind Kind, code func(*Codec)) []byte {
	return marshal(code, func(payload []byte) []byte { return Seal(kind, payload) })
}

// Decode reads what Encode wrote.
func Decode(kind Kind, frame []byte, code func(*Codec)) error {
	payload, err := Open(kind, frame)
	if err != nil {
		return err
	}
	return Unmarshal(payload, code)
}

// Reading reports whether fields are being filled.
func (c *Codec) Reading() bool { return c.reading }

func (c *Codec) fail() { c.data, c.failed = nil, true }

// Int codes an integer in as few bytes as it needs.
func Int[T ~int | ~int32 | ~int64](c *Codec, v *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*v))
	} else if value, n := binary.Varint(c.data); n > 0 {
		*v, c.data = T(value), c.data[n:]
	} else {
		c.fail()
	}
}

// Hash codes 64 bits that do not compress.
func Hash[T ~uint64](c *Codec, v *T) {
	if !c.reading {
		c.data = binary.LittleEndian.AppendUint64(c.data, uint64(*v))
	} else if len(c.data) >= 8 {
		*v, c.data = T(binary.LittleEndian.Uint64(c.data)), c.data[8:]
	} else {
		c.fail()
	}
}

// Float codes a number exactly.
func Float(c *Codec, v *float64) {
	bits := math.Float64bits(*v)
	if Hash(c, &bits); c.reading {
		*v = math.Float64frombits(bits)
	}
}

// Time codes an instant and its clock's offset.
func Time(c *Codec, v *time.Time) {
	seconds, nanos := v.Unix(), v.Nanosecond()
	_, offset := v.Zone()
	Int(c, &seconds)
	Int(c, &nanos)
	if Int(c, &offset); !c.reading {
		return
	}
	if *v = time.Unix(seconds, int64(nanos)).UTC(); offset != 0 {
		*v = v.In(time.FixedZone("", offset))
	}
}

// length codes a count of things that each take a byte or more.
func (c *Codec) length(n int) int {
	if Int(c, &n); c.reading && (c.failed || n < 0 || n > len(c.data)) {
		c.fail()
		return 0
	}
	return n
}

// Bytes codes a run of bytes.
func Bytes(c *Codec, v *[]byte) {
	if n := c.length(len(*v)); c.reading {
		*v, c.data = c.data[:n:n], c.data[n:]
	} else {
		c.data = append(c.data, *v...)
	}
}

// String codes a string.
func String(c *Codec, v *string) {
	n := c.length(len(*v))
	if !c.reading {
		c.data = append(c.data, *v...)
		return
	}
	*v, c.data = unsafe.String(unsafe.SliceData(c.data), n), c.data[n:]
}

// List codes a slice. One that is read is never nil.
func List[T any](c *Codec, v *[]T, code func(*Codec, *T)) {
	n := c.length(len(*v))
	if !c.reading {
		for i := range *v {
			code(c, &(*v)[i])
		}
		return
	}
	const trusted = 4096 // a longer list must earn its memory as it is read
	for *v = make([]T, 0, min(n, trusted)); len(*v) < n && !c.failed; {
		*v = append(*v, *new(T))
		code(c, &(*v)[len(*v)-1])
	}
}
