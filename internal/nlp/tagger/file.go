package tagger

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"twical/shared/ml/crf"
)

// A model file is the magic, a byte of format version, and then sections, each after its length
// in 32 bits: the header as JSON, those that Model.sections lists, and a checksum of all before it.
const (
	magic         = "twical tagger\n"
	formatVersion = 1
)

var errDamaged = errors.New("the tagger model is cut short or damaged")

func (m *Model) sections() []*[]byte {
	sections := []*[]byte{(*[]byte)(&m.vocabulary), &m.usages}
	for _, p := range []*pass{&m.pos, &m.spans} {
		sections = append(sections, &p.words, (*[]byte)(&p.affixes.index), &p.affixes.blocks)
		for k := range p.tables {
			sections = append(sections, (*[]byte)(&p.tables[k].index), &p.tables[k].blocks)
		}
	}
	return sections
}

// MarshalBinary returns the model's file.
func (m *Model) MarshalBinary() ([]byte, error) {
	header, err := json.Marshal(m.header)
	file := append([]byte(magic), formatVersion)
	for _, section := range append([]*[]byte{&header}, m.sections()...) {
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(*section))), *section...)
	}
	return appendChecksum(file), err
}

const checksumBytes = 8

func appendChecksum(file []byte) []byte {
	sum := xxh3.Hash(file)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32(file, checksumBytes), sum)
}

// Verify reads a whole file, which Parse does not, and fails if it has changed since it was written.
func Verify(file []byte) error {
	if _, err := Parse(file); err != nil {
		return err
	}
	if xxh3.Hash(file[:len(file)-4-checksumBytes]) != binary.LittleEndian.Uint64(file[len(file)-checksumBytes:]) {
		return errDamaged
	}
	return nil
}

// Version names the file that the model was parsed from.
func (m *Model) Version() string { return hex.EncodeToString(m.checksum) }

// Parse returns the model in a file. It keeps the bytes, which must not change, and reads hardly
// any of them: whatever they hold, tagging does not panic.
func Parse(file []byte) (*Model, error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok || len(rest) == 0 {
		return nil, errors.New("not a tagger model")
	}
	if rest[0] != formatVersion {
		return nil, fmt.Errorf("the tagger model has format version %d, and this twical reads %d: train it again", rest[0], formatVersion)
	}
	rest = rest[1:]
	next := func() (section []byte) {
		if len(rest) < 4 || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-4) {
			ok = false
			return nil
		}
		end := 4 + int(binary.LittleEndian.Uint32(rest))
		section, rest = rest[4:end], rest[end:]
		return section
	}

	m := new(Model)
	if json.Unmarshal(next(), &m.header) != nil {
		return nil, errDamaged
	}
	m.pos, m.spans = newPass(&posLayout, crf.Width(len(m.Tags))), newPass(&spansLayout, spansWidth)
	for _, section := range m.sections() {
		*section = next()
	}
	m.checksum = next()
	if !ok || len(m.checksum) != checksumBytes || len(rest) > 0 || !m.valid() {
		return nil, errDamaged
	}
	return m, nil
}

func newPass(l *layout, width int) pass {
	return pass{layout: l, width: width, tables: make([]table, len(l.templates))}
}

func (m *Model) valid() bool {
	valid := m.vocabulary.valid() && len(m.usages) >= usageBytes && m.Affixes.valid() &&
		m.POS.Valid(m.pos.width) && m.POS.Labels == len(m.Tags) &&
		m.Entities.Valid(spansWidth) && m.Entities.Labels == entityLabels &&
		m.Events.Valid(spansWidth) && m.Events.Labels == eventLabels
	for _, p := range []*pass{&m.pos, &m.spans} {
		holds := func(t table, w window) bool { return t.index.valid() && len(t.blocks) >= w.rows*p.width }
		valid = valid && holds(table{m.vocabulary, p.words}, p.layout.word) && holds(p.affixes, m.Affixes.window(p.layout.word))
		for k, t := range p.tables {
			valid = valid && holds(t, p.layout.templates[k].window)
		}
	}
	return valid
}
