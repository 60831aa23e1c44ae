package token

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// Tokenizer splits texts, reusing its memory. The zero value is ready; it serves one goroutine.
type Tokenizer struct {
	tokens []Token
	// Each token's Norm points into lowered or folded. lowered is a copy of the text, with zeros after it so that
	// eight bytes can be read from any offset. Its ASCII tokens are put in lower case as they are found.
	lowered []byte
	folded  []byte // the spellings of other tokens

	plain   []byte // the last text that had styled characters, without their style
	origins []int32
}

// Split returns the tokens of text, which are valid until the next call. Every byte that is not
// white space or an invisible format mark is in exactly one token. A byte that is not UTF-8 is Punct.
func (t *Tokenizer) Split(text string) []Token {
	// Styled characters are not ASCII, so their tokens go through t.folded. If that is empty, the text has none.
	if t.splitPlain(text); len(t.folded) > 0 && hasStyled(text) {
		t.splitPlain(t.unstyle(text))
		t.restoreOffsets()
	}
	return t.tokens
}

func (t *Tokenizer) reset(text string) {
	t.tokens, t.folded = t.tokens[:0], t.folded[:0]
	t.lowered = binary.LittleEndian.AppendUint64(append(t.lowered[:0], text...), 0)
}

func (t *Tokenizer) splitPlain(text string) {
	t.reset(text)
	for i := t.commonTokens(text, 0); i < len(text); i = t.commonTokens(text, i) {
		i = t.anyToken(text, i)
	}
}

// anyToken reads the token or the blank that starts at i, and returns its end.
func (t *Tokenizer) anyToken(text string, i int) int {
	switch c := text[i]; {
	case c <= ' ':
		return i + 1
	case classes[c]&alphanumeric != 0:
		return t.word(text, i)
	case c < utf8.RuneSelf:
		end, kind := scanSign(text, i)
		t.add(text, i, end, kind)
		return end
	}
	return t.beyondASCII(text, i)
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
	t.reset(joined)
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
	case r == '’':
		if n := cliticAt(text, i); n > 0 {
			end, kind = i+n, Word
		}
	case '‐' <= r && r <= '‧': // dashes, quotes and the like, without a search of Unicode's tables
	case unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return end
	}
	t.add(text, i, end, kind)
	return end
}

func (t *Tokenizer) add(text string, start, end int, kind Kind) {
	norm, letterCase := text[start:end], Caseless
	switch {
	case kind == Punct && len(norm) > 2 && norm[0] == '&' && isASCII(norm):
		norm = decodeEntity(norm)
	case norm == "" || norm[0] >= utf8.RuneSelf && isNormalIndic(norm):
	default:
		var ascii bool
		if letterCase, ascii = lowerASCII(t.lowered[start:], len(norm)); ascii {
			norm = unsafe.String(&t.lowered[start], len(norm))
		} else {
			norm, letterCase = t.foldUnicode(norm)
		}
	}
	t.tokens = append(t.tokens, Token{})
	t.tokens[len(t.tokens)-1].set(norm, KeyOf(norm), start, end, kind, letterCase)
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// set writes the fields one by one. Building a Token and copying it is slower, because the copy stalls until the
// small writes have finished.
func (t *Token) set(norm string, key uint64, start, end int, kind Kind, letterCase Case) {
	t.Norm, t.Key, t.Start, t.End, t.Kind, t.Case = norm, key, int32(start), int32(end), kind, letterCase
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

// at returns the byte at i, or 0 past the end.
func at(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}
