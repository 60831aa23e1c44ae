// Package place finds the names of where a dated event happens, with a small linear classifier.
//
// The candidates are a post's entities and its runs of capitalised words. Each is judged by the
// words around it, by the kind of thing that the name mostly means, and by how often
// unlabelled posts put that name after "in" or "at".
package place

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"
)

// A model file is the magic, a signed 16-bit weight per bucket of features, a hash table of names,
// and a checksum of all before it. A slot of the table is 19 bits of a Key and 13 of Usage.
const (
	magic = "twical places 4\n"
	// Buckets is the number of weights. Features are hashed into it.
	Buckets = 1 << 16
	// MaxNames is the most names that a model knows. Most slots stay empty, so that the search for an unknown name
	// ends soon.
	MaxNames = slots * 3 / 8

	slots      = 1 << 16
	namesAt    = len(magic) + 2*Buckets
	checksumAt = namesAt + 4*slots
	fileBytes  = checksumAt + 8
	unit       = 1024 // what a weight of 1 is stored as
)

// Model is the bytes of a model's file, used in place. It is safe for many goroutines.
type Model []byte

// New packs a model from at most MaxNames names and a weight per bucket.
func New(names map[Key]Usage, weights []float64) Model {
	file := make([]byte, checksumAt, fileBytes)
	copy(file, magic)
	for i, w := range weights {
		binary.LittleEndian.PutUint16(file[len(magic)+2*i:], uint16(int16(max(min(math.Round(w*unit), math.MaxInt16), math.MinInt16))))
	}
	for _, key := range slices.Sorted(maps.Keys(names)) {
		slot := key.slot()
		for Model(file).entry(slot) != 0 {
			slot = (slot + 1) % slots
		}
		binary.LittleEndian.PutUint32(file[namesAt+4*slot:], key.fingerprint()|uint32(names[key]))
	}
	return binary.LittleEndian.AppendUint64(file, xxh3.Hash(file))
}

// Verify fails if a file is not a model, or has changed since it was written.
func Verify(file []byte) error {
	switch {
	case !bytes.HasPrefix(file, []byte(magic)):
		return errors.New("not a model of places that this twical reads")
	case len(file) != fileBytes || xxh3.Hash(file[:checksumAt]) != binary.LittleEndian.Uint64(file[checksumAt:]):
		return errors.New("the model of places is cut short or damaged")
	}
	return nil
}

// Version names the model's file.
func (m Model) Version() string { return hex.EncodeToString(m[checksumAt:]) }

func (m Model) entry(slot int) uint32 { return binary.LittleEndian.Uint32(m[namesAt+4*slot:]) }

// usage returns 0 for a name that the model does not know.
func (m Model) usage(key Key) Usage {
	for slot, tried := key.slot(), 0; tried < slots; slot, tried = (slot+1)%slots, tried+1 {
		if e := m.entry(slot); e == 0 || e&^usageMask == key.fingerprint() {
			return Usage(e & usageMask)
		}
	}
	return 0
}

// logOdds returns the classifier's log-odds that a candidate is a place, multiplied by unit.
func (m Model) logOdds(features []uint32) (sum int) {
	for _, f := range features {
		sum += int(int16(binary.LittleEndian.Uint16(m[len(magic)+2*int(f):])))
	}
	return sum
}
