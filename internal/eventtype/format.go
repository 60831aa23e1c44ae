package eventtype

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"
)

// format is a stored object's layout: the line "twical NAME VERSION", then a gob in a zstd frame,
// whose checksum catches damage.
type format struct {
	name    string
	version int
	limit   uint64 // bytes, unpacked
}

var (
	modelFormat = format{name: "type model", version: 1, limit: 128 << 20}
	fitFormat   = format{name: "type fit", version: 1, limit: 512 << 20}

	errUnsound = errors.New("its parts disagree")
)

func (f format) encode(value any) ([]byte, error) {
	var plain bytes.Buffer
	if err := gob.NewEncoder(&plain).Encode(value); err != nil {
		return nil, err
	}
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return packer.EncodeAll(plain.Bytes(), fmt.Appendf(nil, "twical %s %d\n", f.name, f.version)), nil
}

func (f format) decode(data []byte, value any) error {
	line, packed, _ := bytes.Cut(data, []byte("\n"))
	var version int
	if _, err := fmt.Sscanf(string(head(line, 64)), "twical "+f.name+" %d", &version); err != nil {
		return fmt.Errorf("not a twical %s", f.name)
	}
	if version != f.version {
		return fmt.Errorf("the %s has format version %d, and this twical reads version %d", f.name, version, f.version)
	}
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(f.limit))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	plain, err := unpacker.DecodeAll(packed, nil)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(plain)).Decode(value)
	}
	if err != nil {
		return f.damaged(err)
	}
	return nil
}

func (f format) damaged(cause error) error {
	return fmt.Errorf("the %s is cut short or damaged: %w", f.name, cause)
}

type savedModel struct {
	Version   string
	Languages []*language
}

// MarshalBinary writes the model, without its overrides.
func (m *Model) MarshalBinary() ([]byte, error) {
	return modelFormat.encode(savedModel{m.version, m.fitted})
}

// Unmarshal reads what MarshalBinary wrote.
func Unmarshal(data []byte) (*Model, error) {
	var saved savedModel
	if err := modelFormat.decode(data, &saved); err != nil {
		return nil, err
	}
	for _, l := range saved.Languages {
		n := len(l.Types)
		unsound := func(t Type) bool {
			return !slices.Contains(labels[:], t.Label) || !isFraction(t.Share) || !isFraction(t.Coherence)
		}
		if n > MaxTypes || slices.ContainsFunc(l.Types, unsound) || !l.Phrases.sound(n) || !l.Entities.sound(n) || !l.Words.sound(n) {
			return nil, modelFormat.damaged(errUnsound)
		}
	}
	return newModel(saved.Languages, saved.Version, shippedWeights(), nil), nil
}

func isFraction(x float64) bool { return x >= 0 && x <= 1 }

// versionOf hashes JSON, since a gob's bytes depend on what else the process has encoded.
func versionOf(fitted []*language) string {
	hash := xxh3.New()
	_ = json.NewEncoder(hash).Encode(fitted) // fails only on a share that is not a number
	return fmt.Sprintf("%010x", hash.Sum64()>>24)
}
