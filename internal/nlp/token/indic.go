package token

import (
	"bytes"
	"unicode/utf8"
)

// Every letter of the Indic scripts takes three bytes, and the first is this one.
const (
	indicWidth = 3
	indicLead  = 0xE0
)

// Normalize spells a text as Token.Norm would, so that a word list can be looked up by Norm.
func Normalize(text string) string {
	var t Tokenizer
	norm, _ := t.foldUnicode(Plain(text))
	return norm
}

// appendIndic appends a letter or a zero-width joiner to the word that starts at buf[from], so that all the ways
// to type a Devanagari, Tamil or Malayalam word have one spelling. That spelling is Unicode's NFC, less the
// optional marks that writers use inconsistently.
func appendIndic(buf []byte, from int, r rune) []byte {
	word := buf[from:]
	switch r {
	case '\u093C', '\u0951', '\u0952', '\u0953', '\u0954': // the nukta and accents
		return buf
	case '\u0929', '\u0931', '\u0934': // letters with a built-in nukta; the plain letter is the code point before
		r--
	case '\u0958', '\u0959', '\u095A', '\u095B', '\u095C', '\u095D', '\u095E', '\u095F':
		return append(buf, "कखगजडढफय"[(r-'\u0958')*indicWidth:][:indicWidth]...)
	case 'ँ':
		r = 'ं'
	case '।', '॥':
		r = '.'
	case 'ா':
		return compose(buf, word, r, "ெ", "ொ", "ே", "ோ")
	case 'ௗ':
		return compose(buf, word, r, "ெ", "ௌ", "ஒ", "ஔ")
	case 'ാ':
		return compose(buf, word, r, "െ", "ൊ", "േ", "ോ")
	case 'ൌ', 'ൗ': // the reformed script writes only the right half of this vowel
		buf, r = buf[:from+len(bytes.TrimRight(word, "െ"))], 'ൗ'
	case 'റ': // "nta" has three encodings
		return compose(buf, word, r, "ൻ", "ന്റ", "ൻ്", "ന്റ")
	case zeroWidthJoiner, zeroWidthNonJoiner:
		return appendJoiner(buf, word, r)
	default:
		if value, ok := indicDigit(r); ok {
			return append(buf, '0'+value)
		}
	}
	return utf8.AppendRune(buf, r)
}

// appendJoiner handles a zero-width joiner. After an Indic letter it only selects a glyph, and is dropped. But old
// Malayalam text uses it to spell a chillu (a word-final consonant), and there the chillu letter is written. An
// emoji keeps its joiners.
func appendJoiner(buf, word []byte, r rune) []byte {
	if len(word) < indicWidth || word[len(word)-indicWidth] != indicLead {
		return utf8.AppendRune(buf, r)
	}
	if r == zeroWidthJoiner {
		buf, _ = replaceEnding(buf, word, "ല്", "ൽ", "ന്", "ൻ", "ര്", "ർ", "ള്", "ൾ", "ണ്", "ൺ", "ക്", "ൿ")
	}
	return buf
}

// compose appends r. If the word has one of the endings, that ending and r are replaced by the result that is
// listed after it.
func compose(buf, word []byte, r rune, endingsAndResults ...string) []byte {
	if merged, ok := replaceEnding(buf, word, endingsAndResults...); ok {
		return merged
	}
	return utf8.AppendRune(buf, r)
}

func replaceEnding(buf, word []byte, oldAndNew ...string) ([]byte, bool) {
	for i := 0; i < len(oldAndNew); i += 2 {
		if old := oldAndNew[i]; len(word) >= len(old) && string(word[len(word)-len(old):]) == old {
			return append(buf[:len(buf)-len(old)], oldAndNew[i+1]...), true
		}
	}
	return buf, false
}

// indicDigit returns the value of a digit of the scripts from Devanagari to Malayalam, which all
// keep their digits at the same place in their block.
func indicDigit(r rune) (value byte, ok bool) {
	value = byte(r&0x7F) - 0x66
	return value, value < 10 && isIndic(r)
}

// betweenIndicDigits reports whether the sign at i has a native digit on each side.
func betweenIndicDigits(text string, i int) bool {
	if at(text, i+1) != indicLead {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i+1:])
	_, digitBefore := indicDigit(before)
	_, digitAfter := indicDigit(after)
	return digitBefore && digitAfter
}

// afterIndicLetter reports whether the sign at i follows an Indic word. There a hyphen seldom joins a compound: it
// more often separates two names, or a quotation from its speaker.
func afterIndicLetter(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	_, isDigit := indicDigit(before)
	return isIndic(before) && !isDigit || before == zeroWidthJoiner || before == zeroWidthNonJoiner
}
