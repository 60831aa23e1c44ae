package mention

import (
	"strings"
	"unicode"
)

// SplitHashtag turns "#NationalKiteDay" into "National Kite Day", and "#RVK190" into "RVK 190".
// Without capitals, digits or underscores it cannot tell the words apart.
func SplitHashtag(tag string) string {
	runes := []rune(strings.ReplaceAll(strings.TrimPrefix(tag, "#"), "_", " "))
	var out strings.Builder
	start := 0 // of the current word
	for i, r := range runes {
		if i > 0 && startsWord(runes[start:i], r, runes[i+1:]) {
			out.WriteByte(' ')
			start = i
		}
		out.WriteRune(r)
	}
	return strings.TrimSpace(out.String())
}

func startsWord(word []rune, r rune, rest []rune) bool {
	last := word[len(word)-1]
	switch {
	case unicode.IsDigit(r):
		return unicode.IsLetter(last) && len(word) > 1
	case !unicode.IsUpper(r): // after an acronym whose last letter could not begin this word
		afterAcronym := len(word) > 1 && unicode.IsUpper(last) && unicode.IsUpper(word[len(word)-2])
		return afterAcronym && unicode.IsLower(r) && len(rest) > 0 && unicode.IsLower(rest[0])
	case unicode.IsLower(last):
		return len(word) > 1 && string(word) != "Mc" // ePhone, McRae
	default:
		return last != ' ' && len(rest) > 0 && mayBegin(unicode.ToLower(r), rest)
	}
}

// mayBegin reports whether an English word can be a letter followed by the start of rest.
func mayBegin(first rune, rest []rune) bool {
	const vowels = "aeiouy"
	second := rest[0]
	if !unicode.IsLower(second) || second == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1])) { // a plural
		return false
	}
	return first == 's' || strings.ContainsRune(vowels, first) || strings.ContainsRune(vowels+"hlrw", second) || second > unicode.MaxASCII
}
