// Package namekey tells when two spellings are one name. Counting, search, watch lists and hidden
// names all compare names by its keys.
package namekey

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"twical/internal/lang"
)

// Of returns what all spellings of a name share: "The Mother's Day", "mothers day" and
// "#MothersDay" have one key. It is empty if the text holds no name.
// A cashtag keeps its sign, because "$CAT" is not "Cat".
func Of(name string) string {
	if IsCashtag(name) {
		return strings.ToLower(name)
	}
	var buffer [64]byte
	key := buffer[:0]
	for _, b := range appendWords(key, name) {
		if b != ' ' {
			key = append(key, b)
		}
	}
	return string(key)
}

// IsCashtag reports whether a name, or its key, is a share's symbol such as "$ACME" or "$BRK.B".
func IsCashtag(name string) bool {
	const longestSymbol = 9
	symbol, ok := strings.CutPrefix(name, "$")
	return ok && symbol != "" && len(symbol) <= longestSymbol && symbol[0] != '.' &&
		!strings.ContainsFunc(symbol, func(r rune) bool { return r != '.' && (r|0x20 < 'a' || r|0x20 > 'z') })
}

// Words returns the words of a name in lower case, without signs, Latin accents or an article
// before them. A hashtag or a handle is split at its capitals.
func Words(name string) []string { return strings.Fields(string(appendWords(nil, name))) }

// Sought returns the names that a reader who lists one is looking for: itself and, for "Corvid Motors, Inc.", also
// the words before the legal form.
func Sought(listed string) []string {
	words := Words(listed)
	end := len(words)
	for end > 1 && slices.Contains(lang.All[0].Names.LegalForms, words[end-1]) {
		end--
	}
	if end == len(words) {
		return []string{listed}
	}
	return []string{listed, strings.Join(words[:end], " ")}
}

// appendWords appends each of a name's Words and a space to an empty buffer.
func appendWords(words []byte, name string) []byte {
	if handle, ok := strings.CutPrefix(name, "@"); ok && !strings.Contains(handle, " ") {
		if server := strings.IndexAny(handle, ".@"); server > 0 {
			handle = handle[:server]
		}
		name = SplitHashtag(handle)
	} else if strings.HasPrefix(name, "#") {
		name = SplitHashtag(name)
	}
	language := &lang.All[0].Names // a key must not depend on the language of the post
	start := 0                     // of the last word
	endWord := func() {
		if word := words[start:]; len(word) == 0 || string(word) == language.And {
			words = words[:start]
		} else {
			words = append(words, ' ')
		}
		start = len(words)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = norm.NFKD.String(lang.StemName(name))
	}
	for _, r := range name {
		switch {
		case r|0x20 >= 'a' && r|0x20 <= 'z':
			words = append(words, byte(r|0x20))
		case r >= 0x300 && r <= 0x36f: // a Latin accent
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			words = utf8.AppendRune(words, unicode.ToLower(r))
		case unicode.IsSpace(r) || r == '-' || r == '/':
			endWord()
		}
	}
	endWord()
	if first, rest, _ := bytes.Cut(words, []byte(" ")); len(rest) > 0 && string(first) == language.Article {
		return rest
	}
	return words
}
