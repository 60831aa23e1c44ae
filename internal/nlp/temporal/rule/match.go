package rule

import (
	"time"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

const maxPattern = 10

// Match is what a rule sees: the post, its pieces, and those that the pattern matched.
// It is also the engine's scratch space, to be reused from post to post by one goroutine.
type Match struct {
	// Rules must read its tags only through POS and Name.
	Doc      *doc.Doc
	DayFirst bool

	// Timed is false for a post without a time. Rules need not check: only dates that were
	// written with their year are then kept.
	Timed bool
	// ZoneKnown says that Hour is the author's own, and not a guess from the language.
	ZoneKnown bool
	Today     post.Day
	Hour      int

	// Seen has every class that a piece of the post has, or had.
	Seen Class

	pieces    []Piece
	figures   []Figures
	results   []Result
	dateWords int
	tense     func(*Match) Tense
	readTags  bool // a rule has asked for a part of speech or a name; see MayMatch

	pattern    []Class
	matched    [maxPattern]int // the piece for each element, or -1
	start      int             // of the match with its context
	first, end int             // of the pieces to replace
}

// SetTime makes t's own clock the one that dates count from.
func (m *Match) SetTime(t time.Time) {
	const hour, day = 60 * 60, 24 * 60 * 60
	_, offset := t.Zone()
	local := t.Unix() + int64(offset)
	sinceMidnight := (local%day + day) % day
	m.Today, m.Hour = post.Day((local-sinceMidnight)/day), int(sinceMidnight/hour)
	m.Doc.Written = m.Today
}

// find moves to the pattern's first match at or after a piece.
func (m *Match) find(pattern []Class, starts Class, from int) bool {
	for i := nextOf(m.pieces, starts, from); i < len(m.pieces); i = nextOf(m.pieces, starts, i+1) {
		if m.matchAt(pattern, i) {
			return true
		}
	}
	return false
}

// nextOf returns the first piece from i on that has any of the classes, or else one past the last.
func nextOf(pieces []Piece, classes Class, i int) int {
	for uint(i) < uint(len(pieces)) && pieces[i].Class&classes == 0 {
		i++
	}
	return i
}

func (m *Match) matchAt(pattern []Class, i int) bool {
	m.pattern, m.start, m.first = pattern, i, -1
	for e, element := range pattern {
		if i == len(m.pieces) || !m.pieces[i].Is(element) {
			if element&Optional == 0 {
				return false
			}
			m.matched[e] = -1
			continue
		}
		m.matched[e] = i
		// Optional punctuation belongs to the match only between other pieces.
		if element&Context == 0 && (element&Optional == 0 || !m.pieces[i].Is(Sign|Dash)) {
			if m.first < 0 {
				m.first = i
			}
			m.end = i + 1
		}
		i++
	}
	return true
}

func (m *Match) piece(i int) Piece {
	if i < 0 || i >= len(m.pieces) {
		return Piece{}
	}
	return m.pieces[i]
}

// Get returns the piece that matched the first element that names the class.
func (m *Match) Get(class Class) Piece {
	for e, element := range m.pattern {
		if element&class != 0 {
			return m.piece(m.matched[e])
		}
	}
	return Piece{}
}

// Element returns the piece that matched the pattern's nth element, counting from 0.
func (m *Match) Element(n int) Piece { return m.piece(m.matched[n]) }

// Final returns the piece that matched the pattern's last element.
func (m *Match) Final() Piece { return m.Element(len(m.pattern) - 1) }

// Head returns the first piece to be replaced.
func (m *Match) Head() Piece { return m.pieces[m.first] }

// Before returns the nth piece before those to be replaced, counting from 1.
func (m *Match) Before(n int) Piece { return m.piece(m.first - n) }

// After returns the nth piece after those to be replaced, counting from 1.
func (m *Match) After(n int) Piece { return m.piece(m.end - 1 + n) }

// EndAt gives back the pieces after the one that Get(class) returns.
func (m *Match) EndAt(class Class) {
	for e, element := range m.pattern {
		if element&class != 0 {
			m.end = m.matched[e] + 1
			return
		}
	}
}

// StartAt takes in the context from the piece that matched the pattern's nth element.
func (m *Match) StartAt(n int) { m.first = m.matched[n] }

// Date returns what a rule made of a Date piece.
func (m *Match) Date(p Piece) *Result { return &m.results[p.Value] }

// Figures returns the numbers of a Numeric piece.
func (m *Match) Figures(p Piece) Figures { return m.figures[p.Value] }

// Token returns the piece's first token, or the zero Token for an absent piece.
func (m *Match) Token(p Piece) token.Token {
	if !p.Exists() {
		return token.Token{}
	}
	return m.Doc.Tokens[p.First]
}

// Word returns the Norm of the piece's first token.
func (m *Match) Word(p Piece) string { return m.Token(p).Norm }

// Text returns the piece as it was typed.
func (m *Match) Text(p Piece) string { return m.Doc.Text(p.Span) }

// POS returns the tag of the piece's first token, or "" if there is none.
func (m *Match) POS(p Piece) string {
	if m.readTags = true; !p.Exists() || int(p.First) >= len(m.Doc.POS) {
		return ""
	}
	return m.Doc.POS[p.First]
}

// Span returns the tokens to be replaced.
func (m *Match) Span() doc.Span {
	return doc.Span{First: m.pieces[m.first].First, End: m.pieces[m.end-1].End}
}

// Name returns the first entity that shares a token with the match.
func (m *Match) Name() (doc.Span, bool) {
	m.readTags = true
	span := m.Span()
	for _, entity := range m.Doc.Entities {
		if entity.Overlaps(span) {
			return entity, true
		}
	}
	return doc.Span{}, false
}

// Tense is how strongly the words around a match point back (below 0) or ahead (above 0).
type Tense int

const (
	// Clear is the least Tense, either way, that settles a date.
	Clear Tense = 4
	// Certain is that of a verb or preposition that governs the date: "since May 3".
	Certain = 8 * Clear
)

// Tense returns the tense around the match.
func (m *Match) Tense() Tense { return m.tense(m) }
