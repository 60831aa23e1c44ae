package crf

// margin is the furthest that a block's rows may reach from the position that chose it.
const margin = 3

// Scores sums packed rows for each position of a sequence, reusing its memory. Each position
// chooses one block from each of some tables. A position may get 256 rows in all.
type Scores struct {
	width  int
	tables []*Table
	length int
	chosen [][]Block // [table][margin+position]
	terms  []term
	sums   []uint16 // [margin+position][width]

	// The vector code does not test for the ends of a sequence. It reads block 0 for the positions beyond them,
	// and so adds unwanted rows to the first and last positions. head and tail hold those rows, negated, to cancel
	// them.
	head, tail []uint16
}

// term is one row of a table's blocks. Position t gets the row at rows[chosen[t]:].
type term struct {
	rows   []byte
	chosen []Block
}

// NewScores returns the sums for some tables, whose rows have that Width.
func NewScores(width int, tables ...*Table) *Scores {
	if width <= 0 || width > MaxLabels || width%vectorLanes != 0 {
		panic("crf: not the width of a packed row")
	}
	s := &Scores{width: width, tables: tables, head: make([]uint16, margin*width), tail: make([]uint16, margin*width)}
	s.eachRow(func(_, ahead int, rows []byte) {
		for lane, weight := range rows[:width] {
			for t := range ahead {
				s.head[t*width+lane] -= uint16(weight)
			}
			for t := margin + ahead; t < margin; t++ {
				s.tail[t*width+lane] -= uint16(weight)
			}
		}
	})
	for len(s.tail) > 0 && s.tail[0] == 0 {
		s.tail = s.tail[1:]
	}
	s.grow(0)
	return s
}

// eachRow visits each row of each table's block 0. ahead is the position that the row is added to, relative to the
// position that chose the block.
func (s *Scores) eachRow(visit func(table, ahead int, rows []byte)) {
	for k, b := range s.tables {
		for row := range int(b.size) / s.width {
			visit(k, b.first+row, b.blocks[row*s.width:])
		}
	}
}

func (s *Scores) grow(length int) {
	room := 2*(length+margin) + positionsAtOnce
	s.sums, s.chosen, s.terms = make([]uint16, room*s.width), make([][]Block, len(s.tables)), s.terms[:0]
	for k := range s.chosen {
		s.chosen[k] = make([]Block, room)
	}
	s.eachRow(func(k, ahead int, rows []byte) { s.terms = append(s.terms, term{rows, s.chosen[k][margin-ahead:]}) })
}

// Reset starts a sequence of that length. The caller then fills Chosen for each table, and calls Sum.
func (s *Scores) Reset(length int) {
	if (length+2*margin+positionsAtOnce)*s.width > len(s.sums) {
		s.grow(length)
	}
	s.length = length
	for _, chosen := range s.chosen {
		*(*[margin]Block)(chosen[margin+length:]) = [margin]Block{}
	}
}

// Chosen returns the block that each position takes from a table.
func (s *Scores) Chosen(table int) []Block { return s.chosen[table][margin:][:s.length] }

// Sum sets each position's sums from the chosen blocks.
func (s *Scores) Sum() {
	start, end := margin*s.width, (margin+s.length)*s.width
	clear(s.sums[start:end])
	copy(s.sums[start:], s.head)
	last := s.sums[end-len(s.tail):][:len(s.tail)]
	for i, weight := range s.tail {
		last[i] += weight
	}
	if steps := (s.length + positionsAtOnce - 1) / positionsAtOnce; steps > 0 && len(s.terms) > 0 {
		addTerms(s.sums[start:][:steps*positionsAtOnce*s.width], s.width, s.terms)
	}
}

// Add adds blocks of any other table that one position has chosen. It follows Sum.
func (s *Scores) Add(t int, b *Table, chosen []Block) {
	if len(chosen) > 0 {
		addBlocks(s.sums[(margin+t+b.first)*s.width:][:b.size], b.blocks, chosen)
	}
}

// Of returns a lane's sum at a position.
func (s *Scores) Of(t, lane int) int { return int(s.sums[(margin+t)*s.width+lane]) }

// NearBest writes, for each position, the set of lanes whose sum is at most beam below the highest.
func (s *Scores) NearBest(sets []uint64, beam uint16) {
	if len(sets) > 0 {
		nearBest(sets, s.sums[margin*s.width:][:len(sets)*s.width], s.width, beam)
	}
}

// LaneBeams gives each of eight lanes a reference lane, and how far below that it may score.
type LaneBeams struct {
	references [2 * vectorLanes]byte // the two bytes of that lane's sum
	beams      [vectorLanes]uint16
}

// Set sets a lane's reference and beam.
func (b *LaneBeams) Set(lane, reference int, beam uint16) {
	b.references[2*lane], b.references[2*lane+1], b.beams[lane] = byte(2*reference), byte(2*reference+1), beam
}

// NearReference is NearBest for rows of eight lanes, with a reference in place of the highest.
func (s *Scores) NearReference(sets []uint8, beams *LaneBeams) {
	if s.width != vectorLanes {
		panic("crf: not rows of eight lanes")
	}
	if len(sets) > 0 {
		nearReference(sets, s.sums[margin*vectorLanes:][:len(sets)*vectorLanes], beams)
	}
}
