// Package schema encodes everything that a store keeps, in format version 2.
//
// Every item and object is a frame: one byte for the format version, one letter for the kind of
// content, and a zstd stream with a checksum. Inside the stream is CBOR (RFC 8949).
//
// A stored struct numbers its fields, as in `cbor:"3,keyasint,omitempty"`. A reader skips numbers
// that it does not know and leaves missing fields zero, so a struct can gain a field without a new
// format version. A number is never reused.
package schema

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

const (
	// Version is the format that this twical writes.
	Version = 2
	// maxPayload is far above what is ever written, and bounds what damaged bytes can ask for.
	maxPayload = 256 << 20
)

// Kind says what a frame holds. Each package names the letters of its own frames, and
// docs/architecture.md lists them.
type Kind byte

var (
	// ErrCorrupt is the error for stored bytes that are not what was written.
	ErrCorrupt = errors.New("truncated or corrupt; restore the store from a backup, or ingest into a new one")
	// ErrOldVersion is the error for a frame of a store that has not been migrated yet.
	ErrOldVersion = errors.New("has format version 1; a command that writes to the store, or the next fold, migrates it")
)

// The options are constants that the libraries accept, so none of these can fail.
var (
	compressor     = newCompressor(zstd.WithEncoderLevel(zstd.SpeedFastest))
	bestCompressor = newCompressor(zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithEncoderConcurrency(1))
	decompressor   = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxPayload), zstd.WithDecoderConcurrency(0))
		return d
	})
	// Sorted map keys make equal values encode to equal bytes.
	encoding, _ = cbor.EncOptions{Sort: cbor.SortCoreDeterministic, Time: cbor.TimeRFC3339Nano}.UserBufferEncMode()
	decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

func newCompressor(options ...zstd.EOption) func() *zstd.Encoder {
	return sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, append(options, zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))...)
		return e
	})
}

// Encode returns a value's CBOR, without a frame. Equal values give equal bytes. It panics on a
// type that CBOR cannot hold, such as a function, since that is a mistake in the program.
func Encode(value any) []byte {
	payload, err := encoding.Marshal(value)
	if err != nil {
		panic(err)
	}
	return payload
}

// EncodeTo is Encode into a buffer.
func EncodeTo(buffer *bytes.Buffer, value any) {
	if err := encoding.MarshalToBuffer(value, buffer); err != nil {
		panic(err)
	}
}

// Decode reads what Encode wrote.
func Decode(payload []byte, value any) error {
	if decoding.Unmarshal(payload, value) != nil {
		return ErrCorrupt
	}
	return nil
}

// DecodeFirst is Decode for a value that other bytes follow, which it returns.
func DecodeFirst(payload []byte, value any) (rest []byte, err error) {
	if rest, err = decoding.UnmarshalFirst(payload, value); err != nil {
		return nil, ErrCorrupt
	}
	return rest, nil
}

// Marshal returns the frame of a value.
func Marshal(kind Kind, value any) []byte { return Seal(kind, Encode(value)) }

// MarshalCompact is Marshal for a place that bills by size. Its frame is about an eighth smaller, and takes many
// times as long to make, and 40 MB of memory.
func MarshalCompact(kind Kind, value any) []byte {
	return bestCompressor().EncodeAll(Encode(value), []byte{Version, byte(kind)})
}

// Unmarshal reads what Marshal wrote.
func Unmarshal(kind Kind, frame []byte, value any) error {
	payload, err := Open(kind, frame)
	if err != nil {
		return err
	}
	return Decode(payload, value)
}

// Seal returns the frame of bytes that have a format of their own, such as a type model.
func Seal(kind Kind, payload []byte) []byte {
	frame := append(make([]byte, 0, 32+len(payload)/2), Version, byte(kind))
	return compressor().EncodeAll(payload, frame)
}

// Open returns the bytes that Seal was given.
func Open(kind Kind, frame []byte) ([]byte, error) {
	switch {
	case len(frame) < 3:
		return nil, ErrCorrupt
	case frame[0] == 1:
		return nil, ErrOldVersion
	case frame[0] != Version:
		return nil, fmt.Errorf("has format version %d, and this twical reads version %d: upgrade twical", frame[0], Version)
	case Kind(frame[1]) != kind:
		return nil, ErrCorrupt
	}
	return Decompress(frame[2:])
}

// Decompress returns the content of a frame's zstd stream.
func Decompress(stream []byte) ([]byte, error) {
	payload, err := decompressor().DecodeAll(stream, nil)
	if err != nil {
		return nil, ErrCorrupt
	}
	return payload, nil
}
