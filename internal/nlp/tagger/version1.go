package tagger

import "twical/shared/ml/crf"

// Format version 1 differs in these ways. Its sections are not aligned, it has no beams, its span
// taggers have only the first templates, and each eight lanes of a row are in the order 0 4 1 5 2 6 3 7.
const (
	version1Templates = 7
	version1Beam      = 3 * crf.Unit
)

// upgradeFromVersion1 makes a model that was read from such a file tag as it did. It copies the weights.
func (m *Model) upgradeFromVersion1() {
	m.POSBeam, m.SpanBeam, m.OnlyDecodedNames = version1Beam, version1Beam, true
	for _, p := range []*pass{&m.pos, &m.spans} {
		p.words, p.affixes.blocks = inLaneOrder(p.words), inLaneOrder(p.affixes.blocks)
		for k := range p.tables {
			p.tables[k].blocks = inLaneOrder(p.tables[k].blocks)
		}
	}
	for _, t := range spansLayout.templates[version1Templates:] {
		m.spans.tables = append(m.spans.tables, table{crf.EmptyIndex(0), make([]byte, t.rows*spansWidth)})
	}
}

func inLaneOrder(rows []byte) []byte {
	ordered := make([]byte, 0, len(rows))
	for ; len(rows) >= 8; rows = rows[8:] {
		ordered = append(ordered, rows[0], rows[2], rows[4], rows[6], rows[1], rows[3], rows[5], rows[7])
	}
	return ordered
}
