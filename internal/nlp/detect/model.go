// Package detect tells event messages from others, with a linear classifier of hashed features.
package detect

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"

	"github.com/zeebo/xxh3"
)

// A model file is the magic, a byte of format version, signed 16-bit numbers (the bias, the trust
// and a weight per bucket) and a checksum of all before it.
const (
	magic         = "twical classifier\n"
	formatVersion = 2
	headerBytes   = len(magic) + 1
	checksumBytes = 8
	fileBytes     = headerBytes + 2*(firstWeight+Buckets) + checksumBytes

	unit = 1024 // what a weight of 1 is stored as
)

const (
	biasAt = iota
	trustAt
	firstWeight
)

var errDamaged = errors.New("the classifier is cut short or damaged")

// Model is the bytes of a classifier's file, used in place. It is safe for many goroutines.
type Model []byte

// New packs a classifier. The bias and a weight per bucket add to the log odds of an event message,
// and so does trust times the event tagger's margin for its likeliest phrase.
func New(bias, trust float64, weights []float64) Model {
	file := append(make([]byte, 0, fileBytes), magic...)
	file = append(file, formatVersion)
	for _, w := range append([]float64{bias, trust}, weights[:Buckets]...) {
		file = binary.LittleEndian.AppendUint16(file, uint16(int16(max(min(math.Round(w*unit), math.MaxInt16), math.MinInt16))))
	}
	return binary.LittleEndian.AppendUint64(file, xxh3.Hash(file))
}

// Parse returns the model in a file, without reading its weights. It keeps the bytes.
func Parse(file []byte) (Model, error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	switch {
	case !ok || len(rest) == 0:
		return nil, errors.New("not a classifier")
	case rest[0] != formatVersion:
		return nil, fmt.Errorf("the classifier has format version %d, and this twical reads %d: train it again", rest[0], formatVersion)
	case len(file) != fileBytes:
		return nil, errDamaged
	}
	return file, nil
}

// Verify reads a whole file, and fails if it has changed since it was written.
func Verify(file []byte) error {
	m, err := Parse(file)
	if err == nil && xxh3.Hash(file[:fileBytes-checksumBytes]) != binary.LittleEndian.Uint64(m.checksum()) {
		return errDamaged
	}
	return err
}

// Version names the model's file.
func (m Model) Version() string { return hex.EncodeToString(m.checksum()) }

func (m Model) checksum() []byte { return m[fileBytes-checksumBytes:] }

// LogOdds is above 0 for an event message. The features are from AppendFeatures.
func (m Model) LogOdds(features []uint32, phraseMargin float64) float64 {
	sum := m.number(biasAt)
	for _, f := range features {
		sum += m.number(firstWeight + int(f))
	}
	return (float64(sum) + float64(m.number(trustAt))*phraseMargin) / unit
}

func (m Model) number(n int) int { return int(int16(binary.LittleEndian.Uint16(m[headerBytes+2*n:]))) }

// Parameters returns what New was given, as it was rounded.
func (m Model) Parameters() (bias, trust float64, weights []float64) {
	numbers := make([]float64, firstWeight+Buckets)
	for n := range numbers {
		numbers[n] = float64(m.number(n)) / unit
	}
	return numbers[biasAt], numbers[trustAt], numbers[firstWeight:]
}
