// Package wire encodes what the pipeline stores. Every item and object is a frame: a format
// version, a letter for its kind, and a zstd stream with a checksum.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const (
	formatVersion = 1
	// maxPayload is far above what is ever written, and bounds what damaged bytes can ask for.
	maxPayload = 256 << 20
)

// Kind says what a frame holds.
type Kind byte

// The kinds of frame. docs/architecture.md says where each is kept.
const (
	Delta      Kind = 'd'
	Manifest   Kind = 'm'
	Block      Kind = 'b'
	Pack       Kind = 'p'
	Leftovers  Kind = 'l'
	Export     Kind = 'x'
	Shortlist  Kind = 's'
	Progress   Kind = 'g'
	Head       Kind = 'h'
	Index      Kind = 'i'
	Entry      Kind = 'e'
	Pointer    Kind = 'o'
	Overview   Kind = 'v'
	Settings   Kind = 't'
	Cursor     Kind = 'c'
	TypesState Kind = 'y'
	TypeModel  Kind = 'M'
	Sampler    Kind = 'S'
)

// ErrCorrupt is the error for stored bytes that are not what was written.
var ErrCorrupt = errors.New("truncated or corrupt; restore the store from a backup, or ingest into a new one")

// The options are constants that the library accepts, so neither can fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxPayload), zstd.WithDecoderConcurrency(0))
		return d
	})
)

// Seal returns the frame of a payload.
func Seal(kind Kind, payload []byte) []byte {
	frame := append(make([]byte, 0, 32+len(payload)/2), formatVersion, byte(kind))
	return compressor().EncodeAll(payload, frame)
}

// CheckVersion returns an error if a frame starts with a format version that is not known.
func CheckVersion(frame []byte) error {
	if len(frame) > 0 && frame[0] != formatVersion {
		return fmt.Errorf("has format version %d, and this twical reads version %d: upgrade twical", frame[0], formatVersion)
	}
	return nil
}

// Open returns the payload of a frame.
func Open(kind Kind, frame []byte) ([]byte, error) {
	if err := CheckVersion(frame); err != nil {
		return nil, err
	}
	if len(frame) < 3 || Kind(frame[1]) != kind {
		return nil, ErrCorrupt
	}
	payload, err := decompressor().DecodeAll(frame[2:], nil)
	if err != nil {
		return nil, ErrCorrupt
	}
	return payload, nil
}

// SealJSON returns the frame of a small value of the pipeline's own, which JSON can always hold.
func SealJSON(kind Kind, value any) []byte {
	payload, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return Seal(kind, payload)
}

// OpenJSON reads what SealJSON wrote.
func OpenJSON(kind Kind, frame []byte, value any) error {
	payload, err := Open(kind, frame)
	if err == nil && json.Unmarshal(payload, value) != nil {
		return ErrCorrupt
	}
	return err
}

// About names the stored thing that an error is about, and passes nil through.
func About(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("stored %s: %w", name, err)
}
