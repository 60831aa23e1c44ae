package token

import (
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// foldASCII returns the lower-case spelling and the case of a word that has a capital.
func (t *Tokenizer) foldASCII(word string) (string, Case) {
	from := len(t.folded)
	t.folded = append(t.folded, word...)
	folded := t.folded[from:]
	var letters letterCounts
	for i, c := range folded {
		switch classes[c] {
		case upper:
			folded[i] = c | 0x20
			letters.addCapital()
		case lower:
			letters.small++
		}
	}
	return t.foldedSince(from), letters.letterCase()
}

// foldUnicode returns the normal spelling and the case of any token.
func (t *Tokenizer) foldUnicode(word string) (string, Case) {
	from := len(t.folded)
	var letters letterCounts
	for _, r := range word {
		switch {
		case r == '’' || r == '‘':
			r = '\''
		case r == '“' || r == '”':
			r = '"'
		case isIndic(r), r == zeroWidthJoiner, r == zeroWidthNonJoiner:
			t.folded = appendIndic(t.folded, from, r)
			continue
		case r >= 0xD80 && r < 0x1E00: // scripts without case
		case unicode.IsUpper(r):
			r = unicode.ToLower(r)
			letters.addCapital()
		case unicode.IsLower(r):
			letters.small++
		}
		t.folded = utf8.AppendRune(t.folded, r)
	}
	return t.foldedSince(from), letters.letterCase()
}

// foldedSince views the end of the buffer as a string, which saves an allocation per token.
// The bytes stay as they are until the next text.
func (t *Tokenizer) foldedSince(from int) string {
	return unsafe.String(unsafe.SliceData(t.folded[from:]), len(t.folded)-from)
}

type letterCounts struct {
	capitals, small int
	startsCapital   bool
}

func (l *letterCounts) addCapital() {
	l.startsCapital = l.startsCapital || l.capitals+l.small == 0
	l.capitals++
}

func (l letterCounts) letterCase() Case {
	switch {
	case l.capitals+l.small == 0:
		return Caseless
	case l.capitals == 0:
		return Lower
	case l.capitals == 1 && l.startsCapital:
		return Title
	case l.small == 0:
		return Upper
	}
	return Mixed
}
