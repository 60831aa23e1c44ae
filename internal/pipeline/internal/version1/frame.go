// Package version1 reads a store of format version 1, so that it can be migrated. Nothing else knows
// that format, and nothing writes it.
//
// Every item and object is a frame: the byte 1, a letter for its kind, and a zstd stream. Inside is
// JSON, or else fields in a fixed order: zigzag varints, 8-byte hashes, and strings and lists after
// their lengths.
package version1

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"time"

	"twical/internal/mention"
	"twical/internal/schema"
	"twical/shared/post"
	"twical/shared/store"
)

const version = 1

func open(kind byte, frame []byte) ([]byte, error) {
	if len(frame) < 3 || frame[0] != version || frame[1] != kind {
		return nil, schema.ErrCorrupt
	}
	return schema.Decompress(frame[2:])
}

func openJSON(kind byte, frame []byte, value any) error {
	payload, err := open(kind, frame)
	if err == nil && json.Unmarshal(payload, value) != nil {
		return schema.ErrCorrupt
	}
	return err
}

// loadJSON leaves value alone if there is no such object.
func loadJSON(ctx context.Context, bucket store.Bucket, name string, kind byte, value any) error {
	frame, _, err := bucket.Get(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return schema.About(name, openJSON(kind, frame, value))
}

// openFields opens a frame and passes its fields to read, which must consume them all.
func openFields(kind byte, frame []byte, read func(*fields)) error {
	payload, err := open(kind, frame)
	if err != nil {
		return err
	}
	return readAll(payload, read)
}

func readAll(payload []byte, read func(*fields)) error {
	f := fields{rest: payload}
	if read(&f); f.failed || len(f.rest) > 0 {
		return schema.ErrCorrupt
	}
	return nil
}

// fields decodes a frame's values in order. Once the data runs out, every read gives a zero.
type fields struct {
	rest   []byte
	failed bool
}

func (f *fields) fail() { f.rest, f.failed = nil, true }

func (f *fields) take(n uint64) []byte {
	if n > uint64(len(f.rest)) {
		f.fail()
		return make([]byte, min(n, 8))
	}
	taken := f.rest[:n]
	f.rest = f.rest[n:]
	return taken
}

func (f *fields) unsigned() uint64 {
	value, n := binary.Uvarint(f.rest)
	if n <= 0 {
		f.fail()
		return 0
	}
	f.rest = f.rest[n:]
	return value
}

func (f *fields) int() int64 {
	zigzag := f.unsigned()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func (f *fields) byte() byte           { return f.take(1)[0] }
func (f *fields) uint32() uint32       { return binary.LittleEndian.Uint32(f.take(4)) }
func (f *fields) hash() uint64         { return binary.LittleEndian.Uint64(f.take(8)) }
func (f *fields) key() mention.PostKey { return mention.PostKey(f.hash()) }
func (f *fields) float() float64       { return math.Float64frombits(f.hash()) }
func (f *fields) day() post.Day        { return post.Day(f.int()) }
func (f *fields) bytes() []byte        { return f.take(uint64(f.int())) }
func (f *fields) string() string       { return string(f.bytes()) }
func (f *fields) text() mention.Text   { return mention.Text{Body: f.string(), URL: f.string()} }

func (f *fields) time() time.Time { return mention.InZone(time.Unix(f.int(), f.int()), int(f.int())) }

// list reads a list, which is never nil.
func list[T any](f *fields, read func() T) []T {
	all := []T{}
	for n := f.int(); n > 0 && !f.failed; n-- {
		all = append(all, read())
	}
	return all
}
