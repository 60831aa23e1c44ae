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
// Zeros after a length make its section start at a multiple of sectionAlignment, so that few blocks span two cache lines.
const (
	magic            = "twical tagger\n"
	formatVersion    = 2
	sectionAlignment = 32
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
		file = appendSection(file, *section)
	}
	return appendSection(file, binary.LittleEndian.AppendUint64(nil, xxh3.Hash(file))), err
}

func appendSection(file, section []byte) []byte {
	file = binary.LittleEndian.AppendUint32(file, uint32(len(section)))
	file = append(file, make([]byte, -len(file)&(sectionAlignment-1))...)
	return append(file, section...)
}

const checksumBytes = 8

// Verify reads a whole file, which Parse does not, and fails if it has changed since it was written.
func Verify(file []byte) error {
	m, checked, err := parse(file)
	if err == nil && xxh3.Hash(checked) != binary.LittleEndian.Uint64(m.checksum) {
		return errDamaged
	}
	return err
}

// Version names the file that the model was parsed from.
func (m *Model) Version() string { return hex.EncodeToString(m.checksum) }

// Parse returns the model in a file. It keeps the bytes, which must not change. For speed it checks only the
// header and the sizes: damaged weights give wrong tags, but never a panic.
func Parse(file []byte) (*Model, error) {
	m, _, err := parse(file)
	return m, err
}

// parse also returns the part of the file that its checksum is of.
func parse(file []byte) (m *Model, checked []byte, err error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok || len(rest) == 0 {
		return nil, nil, errors.New("not a tagger model")
	}
	m = new(Model)
	version, r := rest[0], sectionReader{file: file, at: len(magic) + 1, alignment: sectionAlignment}
	if version < 1 || version > formatVersion {
		return nil, nil, fmt.Errorf("the tagger model has format version %d, and this twical reads 1 to %d: train it again", version, formatVersion)
	}
	m.spans = newPass(&spansLayout, spansWidth)
	if version == 1 {
		r.alignment, m.spans.tables = 1, m.spans.tables[:version1Templates]
	}
	if json.Unmarshal(r.next(), &m.header) != nil {
		return nil, nil, errDamaged
	}
	m.pos = newPass(&posLayout, crf.Width(len(m.Tags)))
	for _, section := range m.sections() {
		*section = r.next()
	}
	checked = file[:r.at]
	m.checksum = r.next()
	if version == 1 {
		m.upgradeFromVersion1()
	}
	if r.cutShort || r.at != len(file) || len(m.checksum) != checksumBytes || !m.valid() {
		return nil, nil, errDamaged
	}
	return m, checked, nil
}

type sectionReader struct {
	file          []byte
	at, alignment int
	cutShort      bool
}

func (r *sectionReader) next() []byte {
	start := (r.at + 4 + r.alignment - 1) &^ (r.alignment - 1)
	if start > len(r.file) || uint64(binary.LittleEndian.Uint32(r.file[r.at:])) > uint64(len(r.file)-start) {
		r.cutShort = true
		return nil
	}
	r.at = start + int(binary.LittleEndian.Uint32(r.file[r.at:]))
	return r.file[start:r.at]
}

func newPass(l *layout, width int) pass {
	return pass{layout: l, width: width, tables: make([]table, len(l.templates))}
}

func (m *Model) valid() bool {
	valid := m.vocabulary.Valid() && len(m.usages) >= usageBytes && m.Affixes.valid() &&
		m.POS.Valid(m.pos.width) && m.POS.Labels == len(m.Tags) &&
		m.Entities.Valid(spansWidth) && m.Entities.Labels == entityLabels &&
		m.Events.Valid(spansWidth) && m.Events.Labels == eventLabels &&
		m.Entities.FirstLane == 0 && m.Events.FirstLane == entityLabels
	for _, p := range []*pass{&m.pos, &m.spans} {
		holds := func(t table, w window) bool { return t.index.Valid() && len(t.blocks) >= w.rows*p.width }
		valid = valid && holds(table{m.vocabulary, p.words}, p.layout.word) && holds(p.affixes, m.Affixes.window(p.layout.word))
		for k, t := range p.tables {
			valid = valid && holds(t, p.layout.templates[k].window)
		}
	}
	return valid
}
