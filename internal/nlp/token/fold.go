package token

import (
	"encoding/binary"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"twical/internal/swar"
)

// lowerASCII puts the first length bytes of text in lower case, and returns the case that they had. It reads eight
// bytes at a time, so text must be padded. It gives up at a byte that is not ASCII.
func lowerASCII(text []byte, length int) (_ Case, ascii bool) {
	var letters letterCounts
	for i := 0; i < length; i += 8 {
		whole := binary.LittleEndian.Uint64(text[i:])
		eight := whole & swar.First(min(length-i, 8))
		if eight&swar.TopBits != 0 {
			return Caseless, false
		}
		capitals, small := swar.Between(eight, 'A', 'Z'), swar.Between(eight, 'a', 'z')
		if capitals != 0 {
			binary.LittleEndian.PutUint64(text[i:], whole|capitals>>2)
			letters.startsCapital = letters.startsCapital || letters.capitals+letters.small == 0 && swar.Index(capitals) < swar.Index(small)
			letters.capitals += swar.Count(capitals)
		}
		letters.small += swar.Count(small)
	}
	return letters.letterCase(), true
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
		case 0xD80 <= r && r < 0x1E00, 0x2000 <= r && r < 0x2070, r >= 0x1F200: // scripts without case, punctuation and emoji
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
