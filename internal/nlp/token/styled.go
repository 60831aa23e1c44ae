package token

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	"twical/internal/byteset"

	"golang.org/x/text/unicode/norm"
)

// Posts have no bold or italics, so writers use look-alike characters: 𝗕𝗼𝗹𝗱, Ｗｉｄｅ, Ⓡⓞⓤⓝⓓ and keycap
// digits. A text that has any is split in its plain spelling, and the offsets are then mapped back.

const (
	keycap          = "\u20E3"
	emojiKeycap     = "\uFE0F" + keycap
	keycapTen       = '🔟'
	firstStyledLead = 0xE2 // no styled character starts with a lower byte
)

// plainAt returns the plain spelling of the styled character at i and its size in bytes, or a size of 0.
// The mark that makes a digit a keycap is spelt as nothing.
func plainAt(text string, i int) (plain string, size int) {
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case r == 0xFE0F || r == 0x20E3:
		for _, mark := range [...]string{keycap, emojiKeycap} {
			if i > 0 && is(text, i-1, digit) && strings.HasPrefix(text[i:], mark) {
				return "", len(mark)
			}
		}
	case r == keycapTen:
		return "10", size
	case '🅐' <= r && r <= '🅩':
		return alphabet[r-'🅐':][:1], size
	case 0x1D400 <= r && r <= 0x1D7FF, // mathematical letters and digits
		0x2102 <= r && r <= 0x2134 && r != '™' && r != '℠', // the letters that those alphabets lack
		'！' <= r && r <= '～', 'Ⓐ' <= r && r <= 'ⓩ', '🄰' <= r && r <= '🅉':
		if plain := norm.NFKC.PropertiesString(text[i:]).Decomposition(); len(plain) == 1 && !strings.HasPrefix(text[i+size:], "\uFE0F") {
			return unsafe.String(&plain[0], 1), size
		}
	}
	return "", 0
}

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

var styledLeads = byteset.Of(func(c byte) bool { return c >= firstStyledLead })

func hasStyled(text string) bool {
	for i := styledLeads.Index(text); i < len(text); i += 1 + styledLeads.Index(text[i+1:]) {
		if _, size := plainAt(text, i); size > 0 {
			return true
		}
	}
	return false
}

// unstyle returns the plain spelling of a text, which is valid until the next call. It leaves in
// t.origins the offset in the text of each plain byte, and of the end.
func (t *Tokenizer) unstyle(text string) string {
	t.plain, t.origins = t.plain[:0], t.origins[:0]
	for i := 0; i < len(text); {
		plain, size := plainAt(text, i)
		if size == 0 {
			plain, size = text[i:i+1], 1
		}
		t.plain = append(t.plain, plain...)
		for range len(plain) {
			t.origins = append(t.origins, int32(i))
		}
		i += size
	}
	t.origins = append(t.origins, int32(len(text)))
	return unsafe.String(unsafe.SliceData(t.plain), len(t.plain))
}

// restoreOffsets makes the offsets of tokens, which are into the last unstyled text, point into its original.
func (t *Tokenizer) restoreOffsets() {
	for i := range t.tokens {
		token := &t.tokens[i]
		token.Start, token.End = t.origins[token.Start], t.origins[token.End]
	}
}

// Plain returns a text with its styled letters and keycap digits written as plain ones.
func Plain(text string) string {
	if !hasStyled(text) {
		return text
	}
	return new(Tokenizer).unstyle(text)
}
