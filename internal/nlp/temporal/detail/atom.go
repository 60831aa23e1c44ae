package detail

import (
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// atom is a run of digits, a word or a sign. The token "7:30pm-9" is six atoms.
type atom struct {
	rule.Mark
	text   string
	token  int
	digits int  // how many, in a run of digits, whose Value is its number
	glued  bool // no space comes before it
}

// maxAtoms is more than the longest time takes: "10:00 a.m. - 11:30 a.m. (ET)".
const maxAtoms = 16

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }

func isSign(c byte) bool { return c == ':' || c == '-' || c == '/' || c == '@' || c == ',' }

// cursor reads atoms from a token on, and splits no more tokens than it is asked for.
type cursor struct {
	*Reading
	nextToken int
	at        int // the next atom
}

var noAtom atom

func (r *Reading) cursorAt(i int) cursor {
	r.atoms = r.atoms[:0]
	return cursor{Reading: r, nextToken: i}
}

// peek returns the nth atom ahead, counting from 0.
func (c *cursor) peek(n int) *atom {
	for c.at+n >= len(c.atoms) {
		if c.nextToken >= len(c.Tokens) || len(c.atoms) >= maxAtoms {
			return &noAtom
		}
		c.split()
	}
	return &c.atoms[c.at+n]
}

// end returns the token after the last atom that was read.
func (c *cursor) end() int {
	last := &c.atoms[c.at-1]
	return max(last.token+1, int(last.End))
}

func (c *cursor) split() {
	i := c.nextToken
	t, mark := &c.Tokens[i], c.marks[i]
	c.nextToken = int(mark.End)
	glued := i > 0 && c.Tokens[i-1].End == t.Start
	if mark.Class != 0 || t.Kind == token.URL || !hasParts(t.Norm) {
		c.atoms = append(c.atoms, atom{Mark: mark, text: t.Norm, token: i, glued: glued})
		return
	}
	for s := t.Norm; s != "" && len(c.atoms) < maxAtoms; glued = true {
		a, n := atom{token: i, glued: glued}, 1
		switch {
		case isDigit(s[0]):
			for n = 0; n < len(s) && isDigit(s[n]); n++ {
				a.Value = a.Value%1e6*10 + int32(s[n]-'0')
			}
			a.digits = n
		case isSign(s[0]) || s[0] == '.':
			a.Mark = c.grammar.vocabulary.Lookup(s[:1])
		default:
			for n < len(s) && !isDigit(s[n]) && !isSign(s[n]) {
				n++
			}
			a.Mark = c.grammar.vocabulary.Lookup(s[:n])
			if a.Class == 0 && n > 3 && s[1] == 'm' && c.grammar.vocabulary.Lookup(s[2:n]).Is(Zone) { // "8pmEST"
				n, a.Mark = 2, c.grammar.vocabulary.Lookup(s[:2])
			}
		}
		a.text, s = s[:n], s[n:]
		c.atoms = append(c.atoms, a)
	}
}

func hasParts(word string) bool {
	for i := range len(word) {
		if isDigit(word[i]) || isSign(word[i]) {
			return true
		}
	}
	return false
}
