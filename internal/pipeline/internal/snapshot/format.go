// Package snapshot keeps one partition's history in the bucket, as a log.
//
// A commit adds a block of records without text, in an immutable segment file, and packs that hold
// the texts. One conditional write of the manifest makes them part of the log. Small segments are
// merged by joining their bytes, so a reader that is behind can always pick out the blocks it lacks.
// Packs alone are rewritten, when a delete blanks a text.
package snapshot

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
)

type manifest struct {
	Seq       int64 // the number of commits
	ExpiredAt int64 // the last commit that dropped segments
	Segments  []segment
	Leftovers string `json:",omitempty"` // the file of evidence that outlived its segment
	Skipped   int64
	Newest    time.Time
	Models    string // as in the last delta
}

// segment is a file of blocks, each followed by its length.
type segment struct {
	Name    string
	Last    int64 // the commit of its last block
	Arrived post.Day
	Size    int
	Sum     uint64
}

// block is what one commit added.
type block struct {
	seq     int64
	records []byte // end to end
	packs   []packIndex
	deletes []mention.PostKey
	erased  []Shown // the deleted posts that had a text
	skips   []mention.PostKey
}

// packIndex says whose texts a pack holds.
type packIndex struct {
	name string
	keys []mention.PostKey
}

// Shown is a post that may be shown as evidence, and the days that it names.
type Shown struct {
	Key  mention.PostKey
	Days []post.Day
}

// packed is one post in a pack.
type packed struct {
	Shown
	text delta.Text
}

type pack []packed

func (b *block) code(c *wire.Codec) {
	wire.Int(c, &b.seq)
	wire.Bytes(c, &b.records)
	wire.List(c, &b.packs, func(c *wire.Codec, p *packIndex) {
		wire.String(c, &p.name)
		wire.List(c, &p.keys, wire.Hash)
	})
	wire.List(c, &b.deletes, wire.Hash)
	wire.List(c, &b.erased, codeShown)
	wire.List(c, &b.skips, wire.Hash)
}

func codeShown(c *wire.Codec, s *Shown) {
	wire.Hash(c, &s.Key)
	wire.List(c, &s.Days, wire.Int)
}

func (p *pack) code(c *wire.Codec) {
	wire.List(c, (*[]packed)(p), func(c *wire.Codec, p *packed) {
		codeShown(c, &p.Shown)
		p.text.Code(c)
	})
}

// encode returns the segment file that holds this block alone. Like every stored object it starts
// with its format version, so a block's length follows its frame, and files are read from the end.
func (b *block) encode() []byte {
	frame := wire.Encode(wire.Block, b.code)
	return binary.LittleEndian.AppendUint32(frame, uint32(len(frame)))
}

// eachBlock visits the blocks of a segment file, oldest first.
func eachBlock(file []byte, visit func(*block) error) error {
	var frames [][]byte
	for len(file) > 0 {
		end := len(file) - 4
		if end < 0 || uint64(binary.LittleEndian.Uint32(file[end:])) > uint64(end) {
			return wire.ErrCorrupt
		}
		start := end - int(binary.LittleEndian.Uint32(file[end:]))
		frames, file = append(frames, file[start:end]), file[:start]
	}
	for i := len(frames) - 1; i >= 0; i-- {
		var b block
		if err := wire.Decode(wire.Block, frames[i], b.code); err != nil {
			return err
		}
		if err := visit(&b); err != nil {
			return err
		}
	}
	return nil
}

// eachRecord visits a block's records with their encodings. The record is reused.
func (b *block) eachRecord(visit func(r *mention.Record, encoded []byte)) error {
	var record mention.Record
	for data := b.records; len(data) > 0; {
		rest, err := record.Decode(data)
		if err != nil {
			return err
		}
		visit(&record, data[:len(data)-len(rest)])
		data = rest
	}
	return nil
}

// Prefix returns what the names of a partition's objects start with.
func Prefix(partition, partitions int) string {
	return fmt.Sprintf("log/%d/%d/", partitions, partition)
}

func manifestName(prefix string) string { return prefix + "manifest" }

func (s segment) read(ctx context.Context, bucket store.Bucket) ([]byte, error) {
	file, _, err := bucket.Get(ctx, s.Name)
	if err == nil && xxh3.Hash(file) != s.Sum {
		err = cmp.Or(wire.CheckVersion(file), wire.ErrCorrupt)
	}
	return file, wire.About(s.Name, err)
}

func (s segment) eachBlock(ctx context.Context, bucket store.Bucket, visit func(*block) error) error {
	file, err := s.read(ctx, bucket)
	if err != nil {
		return err
	}
	return wire.About(s.Name, eachBlock(file, visit))
}

func readPack(ctx context.Context, bucket store.Bucket, name string) (p pack, tag string, err error) {
	tag, err = wire.LoadFields(ctx, bucket, name, wire.Pack, p.code)
	return p, tag, err
}
