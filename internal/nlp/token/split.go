package token

import (
	"encoding/binary"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// Tokenizer splits texts, reusing its memory. The zero value is ready; it serves one goroutine.
type Tokenizer struct {
	tokens []Token
	folded []byte // backs the Norm of tokens that differ from their text

	plain   []byte // the last text that had styled characters, without their style
	origins []int32
}

// Split returns the tokens of text, which are valid until the next call. Every byte that is not
// white space or an invisible format mark is in exactly one token. A byte that is not UTF-8 is Punct.
func (t *Tokenizer) Split(text string) []Token {
	if hasStyled(text) {
		t.splitPlain(t.unstyle(text))
		t.restoreOffsets()
	} else {
		t.splitPlain(text)
	}
	return t.tokens
}

func (t *Tokenizer) splitPlain(text string) {
	t.tokens, t.folded = t.tokens[:0], t.folded[:0]
	for i := 0; i < len(text); {
		c := text[i]
		switch {
		case c <= ' ':
			i++
		case classes[c]&letter != 0:
			i = t.commonWord(text, i)
		case classes[c] == digit:
			i = t.word(text, i)
		case c < utf8.RuneSelf:
			end, kind := scanSign(text, i)
			t.add(text, i, end, kind)
			i = end
		default:
			i = t.beyondASCII(text, i)
		}
	}
}

// Given describes words that a corpus has already split, as if they were joined by spaces.
// It returns that text and one token per word.
func (t *Tokenizer) Given(words []string) (string, []Token) {
	var text []byte
	kinds := make([]Kind, len(words))
	for i, word := range words {
		kinds[i] = Punct
		for j, part := range t.Split(word) {
			if j == 0 || kinds[i] == Punct {
				kinds[i] = part.Kind
			}
		}
		text = append(append(text, word...), ' ')
	}
	joined := string(text[:max(len(text)-1, 0)])
	t.tokens, t.folded = t.tokens[:0], t.folded[:0]
	start := 0
	for i, word := range words {
		t.add(joined, start, start+len(word), kinds[i])
		start += len(word) + 1
	}
	return joined, t.tokens
}

// beyondASCII reads the token that starts with a rune of several bytes, and returns its end.
func (t *Tokenizer) beyondASCII(text string, i int) int {
	r, size := utf8.DecodeRuneInString(text[i:])
	end, kind := i+size, Punct
	switch {
	case isWordRune(r):
		return t.word(text, i)
	case isEmoji(r):
		end, kind = scanEmoji(text, i), Emoji
	case unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return end
	case r == '’':
		if n := cliticAt(text, i); n > 0 {
			end, kind = i+n, Word
		}
	}
	t.add(text, i, end, kind)
	return end
}

func (t *Tokenizer) add(text string, start, end int, kind Kind) {
	var seen class
	for _, c := range []byte(text[start:end]) {
		seen |= classes[c]
	}
	t.addClassified(text, start, end, kind, seen)
}

// addClassified is add for a caller that knows the classes of the token's bytes.
func (t *Tokenizer) addClassified(text string, start, end int, kind Kind, seen class) {
	norm, letterCase := text[start:end], Caseless
	switch {
	case seen&multibyte != 0:
		if !isNormalIndic(norm) {
			norm, letterCase = t.foldUnicode(norm)
		}
	case kind == Punct && end-start > 2 && norm[0] == '&':
		norm = decodeEntity(norm)
	case seen&upper != 0:
		norm, letterCase = t.foldASCII(norm)
	case seen&lower != 0:
		letterCase = Lower
	}
	t.push(norm, start, end, kind, letterCase)
}

// push writes the fields in place. Copying a whole Token would wait for the writes of its small fields.
func (t *Tokenizer) push(norm string, start, end int, kind Kind, letterCase Case) {
	t.tokens = append(t.tokens, Token{})
	token := &t.tokens[len(t.tokens)-1]
	token.Key = KeyOf(norm)
	token.Norm, token.Start, token.End, token.Kind, token.Case = norm, int32(start), int32(end), kind, letterCase
}

// class is a set of the kinds of byte.
type class uint8

const (
	lower class = 1 << iota
	upper
	digit
	underscore
	multibyte

	letter       = lower | upper
	alphanumeric = letter | digit
)

var classes = func() (table [256]class) {
	for c := range table {
		switch {
		case 'a' <= c && c <= 'z':
			table[c] = lower
		case 'A' <= c && c <= 'Z':
			table[c] = upper
		case '0' <= c && c <= '9':
			table[c] = digit
		case c == '_':
			table[c] = underscore
		case c >= utf8.RuneSelf:
			table[c] = multibyte
		}
	}
	return table
}()

// is reports whether text has a byte of one of the classes at i.
func is(text string, i int, want class) bool { return i < len(text) && classes[text[i]]&want != 0 }

// The lowest and the highest bit of each of eight bytes.
const ones, topBits = 0x0101010101010101, 0x8080808080808080

// eightBytes returns the start of s as one number, so that its bytes can be tested together.
func eightBytes(s string) uint64 {
	return binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// at returns the byte at i, or 0 past the end.
func at(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}
