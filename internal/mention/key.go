package mention

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"twical/internal/lang"
)

// EntityKey returns what all spellings of a name share: "The Mother's Day", "mothers day" and
// "#MothersDay" have one key. It is empty if the text holds no name.
func EntityKey(name string) string {
	var buffer [64]byte
	key := buffer[:0]
	for _, b := range appendWords(key, name) {
		if b != ' ' {
			key = append(key, b)
		}
	}
	return string(key)
}

// Words returns the words of a name in lower case, without signs, Latin accents or an article
// before them. A hashtag is split at its capitals.
func Words(name string) []string { return strings.Fields(string(appendWords(nil, name))) }

// appendWords appends each of a name's Words and a space to an empty buffer.
func appendWords(words []byte, name string) []byte {
	if strings.HasPrefix(name, "#") {
		name = SplitHashtag(name)
	}
	start := 0 // of the last word
	endWord := func() {
		if word := words[start:]; len(word) == 0 || string(word) == "and" {
			words = words[:start]
		} else {
			words = append(words, ' ')
		}
		start = len(words)
	}
	for _, r := range norm.NFKD.String(lang.StemName(name)) {
		switch {
		case r >= 0x300 && r <= 0x36f: // a Latin accent
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			words = utf8.AppendRune(words, unicode.ToLower(r))
		case unicode.IsSpace(r) || r == '-' || r == '/':
			endWord()
		}
	}
	endWord()
	if rest, ok := bytes.CutPrefix(words, []byte("the ")); ok && len(rest) > 0 {
		return rest
	}
	return words
}
