package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthNonJoiner = '\u200c'
	zeroWidthJoiner    = '\u200d'
)

// word reads the word, number or link that starts at start, and returns its end.
func (t *Tokenizer) word(text string, start int) int {
	end, seen := scanLetters(text, start)
	if at(text, end) > ' ' {
		if link := scanLink(text, start, end); link > 0 {
			t.add(text, start, link, URL)
			return link
		}
		end, seen = joinParts(text, start, end, seen)
		if stem := contractionStem(text, start, end); stem > start {
			t.add(text, start, stem, Word)
			start, end = stem, end+cliticAt(text, end)
			t.add(text, start, end, Word)
			return end
		}
	}
	kind := Word
	if seen&letter == 0 && (seen&multibyte == 0 || !hasLetter(text[start:end])) {
		kind = Number
	}
	t.add(text, start, end, kind)
	return end
}

func hasLetter(word string) bool {
	if offset, ok := indicAt(word, 0); ok && indicTraits[offset]&isLetter != 0 {
		return true
	}
	return strings.ContainsFunc(word, unicode.IsLetter)
}

// scanLetters passes over letters, their marks, digits and underscores.
func scanLetters(text string, i int) (end int, seen class) {
	for i < len(text) {
		c := classes[text[i]]
		if c&(alphanumeric|underscore) != 0 {
			seen |= c
			i++
			continue
		}
		if c != multibyte {
			break
		}
		if next := skipIndicLetters(text, i); next > i {
			i, seen = next, seen|multibyte
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isWordRune(r) && r != zeroWidthJoiner && r != zeroWidthNonJoiner {
			break
		}
		seen |= multibyte
		i += size
	}
	return i, seen
}

func isWordRune(r rune) bool {
	switch {
	case isIndic(r): // the Indic scripts, without a search of Unicode's tables
		return indicTraits[r-firstIndic]&endsWord == 0
	case 0x2000 <= r && r < 0x2C00, 0xFE00 <= r && r <= 0xFE0F, r >= 0x1F000 && r < 0x20000:
		return false // punctuation, symbols and emoji
	}
	return unicode.IsLetter(r) || unicode.In(r, unicode.Mark, unicode.Nd)
}

// joinParts extends a word over the signs that can stand inside one.
func joinParts(text string, start, end int, seen class) (int, class) {
	for part := start; end < len(text); {
		width := joinerWidth(text, part, end)
		if width == 0 {
			if text[end] == '.' && takesPeriod(text, start, part, end) ||
				text[end] == '/' && end-start == 1 && text[start]|0x20 == 'w' { // "w/"
				end++
			}
			break
		}
		part = end + width
		next, more := scanLetters(text, part)
		if next == part {
			break
		}
		if width > 1 {
			more |= multibyte
		}
		end, seen = next, seen|more
	}
	return end, seen
}

// joinerWidth returns the size of the sign at i if it joins text[part:i] to what follows, or 0.
func joinerWidth(text string, part, i int) int {
	betweenDigits := is(text, i-1, digit) && is(text, i+1, digit) || betweenIndicDigits(text, i)
	singleLetters := i-part == 1 && is(text, part, letter) && is(text, i+1, letter) && !is(text, i+2, alphanumeric)
	joins := false
	switch text[i] {
	case '-':
		joins = !hasScheme(text[i+1:]) && !afterIndicLetter(text, i)
	case ':':
		joins = betweenDigits
	case ',': // 1,000 but not "March 3,2026"
		joins = betweenDigits && is(text, i+2, digit) && is(text, i+3, digit) && !is(text, i+4, digit)
	case '.', '/': // 3.5, 3/4, U.S, b/c
		joins = betweenDigits || singleLetters
	case '&': // AT&T
		joins = i-part <= 2 && is(text, i+1, letter) && !is(text, i+2, alphanumeric) && entityEnd(text, i) == 0
	default: // O'Neil
		if width := apostropheAt(text, i); width > 0 && is(text, i+width, letter) && cliticAt(text, i) == 0 {
			return width
		}
	}
	if joins {
		return 1
	}
	return 0
}

const longestAbbreviation = len("Prof")

// takesPeriod reports whether the period at end belongs to the word: U.S., Mr. and the like.
func takesPeriod(text string, start, lastPart, end int) bool {
	if at(text, end+1) == '.' {
		return false
	}
	if lastPart > start {
		return end-lastPart == 1 && text[lastPart-1] == '.' && is(text, lastPart, letter)
	}
	switch text[start:end] {
	case "Mr", "Mrs", "Ms", "Dr", "St", "Jr", "Sr", "Sen", "Rep", "Gov", "Gen", "Lt", "Sgt", "Prof", "Mt", "Rev", "vs", "Vs":
		return true
	}
	return false
}

func apostropheAt(text string, i int) (width int) {
	switch {
	case text[i] == '\'':
		return 1
	case strings.HasPrefix(text[i:], "’"):
		return len("’")
	}
	return 0
}

// cliticAt returns the length of the 's, 'm, 'd, 't, 're, 've or 'll at i, or 0.
func cliticAt(text string, i int) int {
	width := apostropheAt(text, i)
	if width == 0 {
		return 0
	}
	end := i + width
	for end < i+width+3 && is(text, end, alphanumeric) {
		end++
	}
	// With the bit of lower case set, a letter's two cases are one byte.
	var letters [3]byte
	for j := range end - i - width {
		letters[j] = text[i+width+j] | 0x20
	}
	switch string(letters[:end-i-width]) {
	case "s", "t", "m", "d", "re", "ve", "ll":
		return end - i
	}
	return 0
}

// contractionStem returns where a word that is followed by a clitic is cut, as the Penn Treebank
// does ("it|'s", "do|n't"), or start if none follows.
func contractionStem(text string, start, end int) int {
	if end == len(text) {
		return start
	}
	n := cliticAt(text, end)
	switch {
	case n == 0:
		return start
	case text[end+n-1]|0x20 == 't' && text[end-1]|0x20 == 'n' && end-1 > start:
		return end - 1
	}
	return end
}
