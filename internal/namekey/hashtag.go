package namekey

import (
	"slices"
	"strings"
	"unicode"

	"twical/internal/lang"
)

// SplitHashtag turns "#NationalKiteDay" into "National Kite Day", and "#RVK190" into "RVK 190".
// It goes by capitals, digits and underscores.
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

// SplitHashtagByWords is SplitHashtag that can also split a tag in small letters, such as "#kiteday",
// into the fewest words that isWord accepts. The words get capitals. It also knows by isWord that "@RVKnews" is
// "RVK news", and not "RV Knews".
func SplitHashtagByWords(tag string, isWord func(word string) bool) string {
	const longestTag = 40
	tag = withWholeAcronyms(SplitHashtag(tag), isWord)
	if len(tag) > longestTag || strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return tag
	}
	// best[end] is the fewest words that make tag[:end].
	best := make([][]string, len(tag)+1)
	best[0] = []string{}
	for start := range len(tag) {
		for end := start + 1; best[start] != nil && end <= len(tag); end++ {
			fewer := best[end] == nil || len(best[start])+1 < len(best[end])
			if word := tag[start:end]; fewer && word != tag && isWord(word) {
				best[end] = append(slices.Clip(best[start]), strings.ToUpper(word[:1])+word[1:])
			}
		}
	}
	if best[len(tag)] == nil {
		return tag
	}
	return strings.Join(best[len(tag)], " ")
}

// withWholeAcronyms gives an acronym its last capital back, where only the letters after that capital make a word.
func withWholeAcronyms(name string, isWord func(string) bool) string {
	const shortestWord = 3
	words := strings.Fields(name)
	for i := 1; i < len(words); i++ {
		acronym, word := words[i-1], words[i]
		if !strings.ContainsFunc(acronym, func(r rune) bool { return r < 'A' || r > 'Z' }) && 'A' <= word[0] && word[0] <= 'Z' &&
			len(word) > shortestWord && isWord(word[1:]) && !isWord(strings.ToLower(word)) {
			words[i-1], words[i] = acronym+word[:1], word[1:]
		}
	}
	return strings.Join(words, " ")
}

// startsWord reports whether r, which comes between word and rest, is the first letter of a new word.
func startsWord(word []rune, r rune, rest []rune) bool {
	last, language := word[len(word)-1], &lang.All[0].Names
	switch {
	case unicode.IsDigit(r):
		return unicode.IsLetter(last) && len(word) > 1
	case !unicode.IsUpper(r): // the f of "RVKfloods"
		afterAcronym := len(word) > 1 && unicode.IsUpper(last) && unicode.IsUpper(word[len(word)-2])
		return afterAcronym && unicode.IsLower(r) && len(rest) > 0 && unicode.IsLower(rest[0])
	case unicode.IsLower(last): // but not in "ePhone" or "McRae"
		return len(word) > 1 && !slices.Contains(language.SurnamePrefixes, string(word))
	default: // the F of "RVKFinal"
		return last != ' ' && len(rest) > 0 && language.MayBeginWord(unicode.ToLower(r), rest)
	}
}
