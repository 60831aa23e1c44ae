package mention

import (
	"encoding/binary"
	"time"

	"twical/internal/eventtype/cue"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// decodeV1 reads a record in the layout of store format 1, whose first byte is 1.
func (r *Record) decodeV1(b []byte) (rest []byte, err error) {
	in := decoder{rest: b[1:]}
	*r = Record{}
	r.Retweet = in.byte() != 0
	r.Source, r.ID, r.Lang = in.string(), in.string(), in.string()
	r.CreatedAt = InZone(time.Unix(in.varint(), in.varint()), int(in.varint()))
	r.Written = post.Day(in.varint())
	r.Author, r.Signature = uint64(in.uint32()), Signature{in.uint32(), in.uint32()}

	entities, phrases, dates, cues := in.byte(), in.byte(), in.byte(), in.byte()
	if entities == 0 || entities > MaxEntities || phrases > MaxPhrases || dates == 0 || dates > MaxDates {
		return nil, ErrCorrupt
	}
	r.Entities, r.Phrases, r.Dates, r.Cues = r.Entities[:0], r.Phrases[:0], r.Dates[:0], r.Cues[:0]
	for range entities {
		r.Entities = append(r.Entities, Entity{
			Key: in.string(), Text: in.string(), Before: in.string(), After: in.string(),
			Role: Role(in.byte()) % Roles, Span: in.span(),
		})
	}
	for range phrases {
		r.Phrases = append(r.Phrases, Phrase{Key: in.string(), Span: in.span()})
	}
	for range dates {
		r.Dates = append(r.Dates, Date{
			Day: r.Written + post.Day(in.varint()), Kind: doc.DateKind(in.byte()), InRange: in.byte() != 0,
			Quoted: in.byte() != 0, Span: in.span(),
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
func (d *decoder) span() Span     { return Span{d.byte(), d.byte(), d.byte()} }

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
