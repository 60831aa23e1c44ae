package mention

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"twical/internal/eventtype/cue"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// formatVersion is the first byte of an encoded record.
const formatVersion = 1

// ErrCorrupt is the error for bytes that are not a whole record.
var ErrCorrupt = errors.New("truncated or corrupt record")

// Append appends the record's encoding, which tells its own length.
func (r *Record) Append(b []byte) []byte {
	_, offset := r.CreatedAt.Zone()
	b = append(b, formatVersion, bit(r.Retweet))
	b = appendStrings(b, r.Source, r.ID, r.Lang)
	for _, n := range [...]int64{r.CreatedAt.Unix(), int64(r.CreatedAt.Nanosecond()), int64(offset), int64(r.Written)} {
		b = binary.AppendVarint(b, n)
	}
	for _, hash := range [...]uint32{r.Author, r.Opening, r.Closing} {
		b = binary.LittleEndian.AppendUint32(b, hash)
	}
	b = append(b, byte(len(r.Entities)), byte(len(r.Phrases)), byte(len(r.Dates)), byte(len(r.Cues)))
	for _, e := range r.Entities {
		b = e.append(append(appendStrings(b, e.Key, e.Text, e.Before, e.After), byte(e.Role)))
	}
	for _, p := range r.Phrases {
		b = p.append(appendStrings(b, p.Key))
	}
	for _, d := range r.Dates {
		b = binary.AppendVarint(b, int64(d.Day-r.Written))
		b = d.append(append(b, byte(d.Kind), bit(d.InRange), bit(d.Quoted)))
	}
	for _, word := range r.Cues {
		b = binary.LittleEndian.AppendUint32(b, uint32(word))
	}
	return b
}

func (p Place) append(b []byte) []byte { return append(b, p.First, p.End, p.Sentence) }

func appendStrings(b []byte, all ...string) []byte {
	for _, s := range all {
		b = append(binary.AppendUvarint(b, uint64(len(s))), s...)
	}
	return b
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// Decode reads the record at the start of b into r, whose slices it reuses, and returns the
// bytes after it. The record does not refer to b.
func (r *Record) Decode(b []byte) (rest []byte, err error) {
	in := decoder{rest: b}
	if version := in.byte(); version != formatVersion && !in.failed {
		return nil, fmt.Errorf("record has format version %d, and this twical reads version %d", version, formatVersion)
	}
	r.Retweet = in.byte() != 0
	r.Source, r.ID, r.Lang = in.string(), in.string(), in.string()
	r.CreatedAt = InZone(time.Unix(in.varint(), in.varint()), int(in.varint()))
	r.Written = post.Day(in.varint())
	r.Author, r.Opening, r.Closing = in.uint32(), in.uint32(), in.uint32()

	entities, phrases, dates, cues := in.byte(), in.byte(), in.byte(), in.byte()
	if entities == 0 || entities > MaxEntities || phrases > MaxPhrases || dates == 0 || dates > MaxDates {
		return nil, ErrCorrupt
	}
	r.Entities, r.Phrases, r.Dates, r.Cues = r.Entities[:0], r.Phrases[:0], r.Dates[:0], r.Cues[:0]
	for range entities {
		r.Entities = append(r.Entities, Entity{
			Key: in.string(), Text: in.string(), Before: in.string(), After: in.string(),
			Role: Role(in.byte()) % Roles, Place: in.place(),
		})
	}
	for range phrases {
		r.Phrases = append(r.Phrases, Phrase{Key: in.string(), Place: in.place()})
	}
	for range dates {
		r.Dates = append(r.Dates, Date{
			Day: r.Written + post.Day(in.varint()), Kind: doc.DateKind(in.byte()), InRange: in.byte() != 0,
			Quoted: in.byte() != 0, Place: in.place(),
		})
	}
	for range cues {
		r.Cues = append(r.Cues, cue.Word(in.uint32()))
	}
	if in.failed {
		return nil, ErrCorrupt
	}
	return in.rest, nil
}

// InZone returns t on the clock that is offset seconds ahead of UTC.
func InZone(t time.Time, offset int) time.Time {
	if offset == 0 {
		return t.UTC()
	}
	return t.In(time.FixedZone("", offset))
}

// decoder reads fields until one is cut short, and zeros after that.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) take(n uint64) []byte {
	if n > uint64(len(d.rest)) {
		d.rest, d.failed = nil, true
		return make([]byte, min(n, 4))
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) byte() byte     { return d.take(1)[0] }
func (d *decoder) uint32() uint32 { return binary.LittleEndian.Uint32(d.take(4)) }
func (d *decoder) place() Place   { return Place{d.byte(), d.byte(), d.byte()} }

func (d *decoder) string() string {
	length, n := binary.Uvarint(d.rest)
	d.skip(n)
	return string(d.take(length))
}

func (d *decoder) varint() int64 {
	value, n := binary.Varint(d.rest)
	d.skip(n)
	return value
}

// skip passes a varint of n bytes, where n is not positive for a bad one.
func (d *decoder) skip(n int) {
	if n <= 0 {
		d.rest, d.failed = nil, true
		return
	}
	d.rest = d.rest[n:]
}
