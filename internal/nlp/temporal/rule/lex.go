package rule

import (
	"slices"
	"time"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

const (
	// maxDateWords bounds the work on a post: reading stops after that many pieces that could
	// be part of a date.
	maxDateWords = 256
	dateWords    = Day | Numeric | Clock | Month | Weekday | Relative | Daypart | Unit | Holiday
	// maxCompound is the length in bytes of the longest token that is taken apart.
	maxCompound = 120
)

// lex turns the tokens into m's pieces.
func (m *Match) lex(l *lexicon, tokens []token.Token) {
	m.pieces, m.figures, m.results = m.pieces[:0], m.figures[:0], m.results[:0]
	m.Seen, m.dateWords = 0, 0
	for i := 0; i < len(tokens) && m.dateWords < maxDateWords; i++ {
		i = m.lexOrdinary(l, tokens, i)
		t := &tokens[i]
		word, key, span := t.Norm, t.Key, doc.Span{First: int32(i), End: int32(i + 1)}
		var marks Class
		switch t.Kind {
		case token.Word, token.Number:
		case token.Punct:
			marks = Sign
		case token.Hashtag:
			word, key, marks = word[1:], token.KeyOf(word[1:]), Hashtag
		default:
			m.push(Piece{Class: Sign, Span: span})
			continue
		}
		at, read := l.find(word, key)
		if at == 0 && l.complete && mayComeApart(key, len(word)) != 0 {
			at, read = l.walk(0, word)
		}
		n := &l.nodes[at]
		if n.mayGoOn(tokens[i+1:]) && read == len(word) {
			if phrase, taken := l.phrase(at, tokens[i+1:]); taken > 0 {
				n, marks, i = phrase, marks&Hashtag, i+taken
				span.End += int32(taken)
			}
		}
		piece := Piece{Class: marks, Span: span}
		if read == len(word) && n.class != 0 {
			piece.Class, piece.Value = marks|n.class, int(n.value)
		} else if marks != Sign && mayBeCompound(word, n, read) && m.lexCompound(l, word, at, read, piece) {
			continue
		}
		m.push(piece)
	}
}

// lexOrdinary is the fast path of lex, for words and signs that are no date word, start no phrase and have no
// parts to split. It starts at token i, and returns the first token that needs the slow path, or else the last
// token.
func (m *Match) lexOrdinary(l *lexicon, tokens []token.Token, i int) int {
	if !l.complete {
		return i
	}
	first := len(m.pieces)
	if first+len(tokens) > cap(m.pieces) {
		m.pieces = slices.Grow(m.pieces, 2*len(tokens))
	}
	count, seen := l.ordinaryPieces(m.pieces[first:first+len(tokens)-i], tokens[i:], int32(i))
	m.pieces, m.Seen = m.pieces[:first+count], m.Seen|seen
	return i + count
}

// ordinaryPieces is the loop of lexOrdinary. It calls nothing, so that its values stay in registers.
func (l *lexicon) ordinaryPieces(pieces []Piece, tokens []token.Token, first int32) (count int, seen Class) {
	pieces = pieces[:len(tokens)]
	for i := 1; i < len(tokens); i++ {
		t := &tokens[i-1]
		s, kind := l.shortcutOf(t.Key), &kindClasses[t.Kind]
		class := s.class | *kind
		if uint64(class&(Ending|dateWords|Hashtag))|s.followers&followerBit(tokens[i].Key)|s.stopsShort(t)|
			mayComeApart(t.Key, len(t.Norm))&-bit(class == 0) != 0 {
			return i - 1, seen
		}
		piece := &pieces[i-1]
		piece.Class, piece.Value, piece.First, piece.End = class, int(s.value), first+int32(i)-1, first+int32(i)
		seen |= class
	}
	return len(tokens) - 1, seen
}

// kindClasses has Hashtag for all the kinds of token that are not ordinary.
var kindClasses = func() (classes [256]Class) {
	for kind := range classes {
		classes[kind] = Hashtag
	}
	classes[token.Word], classes[token.Number], classes[token.Punct] = 0, 0, Sign
	return classes
}()

// mayBeCompound spares most unknown words from being taken apart, given where walk stopped.
func mayBeCompound(s string, n *node, read int) bool {
	switch {
	case s == "" || len(s) > maxCompound:
		return false
	case n.stem != 0 || isDigit(s[0]):
		return true
	}
	return 0 < read && read < len(s) && (s[read] <= '9' || s[read] == s[read-1])
}

// lexCompound takes apart a token such as "jan21", "3rd-5th" or a stem with its suffix, given
// where walk stopped in it. It adds nothing for a token, such as "5k", with a part that is unknown.
func (m *Match) lexCompound(l *lexicon, s string, at, read int, blank Piece) bool {
	before, seen, mayEnd := len(m.pieces), m.Seen, false
	for s != "" {
		piece := blank
		n, length := l.prefix(s, at, read)
		switch {
		case length > 0:
			piece.Class, piece.Value = piece.Class|n.class, int(n.value)
			mayEnd = n.stem != 0 || s[0] == '-'
		case isDigit(s[0]):
			var class Class
			class, piece.Value, length = m.lexNumber(s)
			piece.Class, mayEnd = piece.Class|class, length == len(time.DateOnly) // a timestamp goes on
		case s[0] == '-':
			piece.Class, length, mayEnd = piece.Class|Dash, 1, true
		case s[0] == '.' || s[0] == '/':
			length = 1
			piece.Class |= Dot
		case mayEnd:
			// What follows a hyphen is another word; what follows a stem is part of it.
			if m.pieces[len(m.pieces)-1].Is(Dash) {
				m.push(piece)
			}
			return true
		default:
			m.pieces, m.Seen = m.pieces[:min(before, len(m.pieces))], seen
			return false
		}
		m.push(piece)
		blank.Class |= Glued
		s = s[length:]
		at, read = l.walk(0, s)
	}
	return true
}

func (m *Match) push(p Piece) {
	if p.Is(Ending | dateWords) {
		m.dateWords++
		if p.Is(Ending) {
			if m.joinEnding(p) {
				return
			}
			p.Class &= Glued | Hashtag | To
		}
	}
	m.pieces = append(m.pieces, p)
	m.Seen |= p.Class
}

// joinEnding adds an ending to the number before it, across a hyphen if need be.
func (m *Match) joinEnding(ending Piece) bool {
	i := len(m.pieces) - 1
	if i > 0 && m.pieces[i].Is(Dash) {
		i--
	}
	if i < 0 || !m.pieces[i].Is(Number|Numeric|Decimal|Clock) {
		return false
	}
	number := &m.pieces[i]
	if ending.Is(Clock) {
		number.Class &= Glued | Hashtag
	}
	number.Class |= ending.Class &^ (Ending | Glued)
	number.End = ending.End
	m.pieces = m.pieces[:i+1]
	m.Seen |= number.Class
	return true
}
