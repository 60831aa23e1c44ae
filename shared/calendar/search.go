package calendar

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"twical/internal/namekey"
)

// search is the alternatives of a query's Search. With none, it finds every entry.
type search []searchTerm

// searchTerm finds a name in two ways. As typed, it may stand anywhere: "slam" finds SummerSlam.
// As a key, which ignores spaces and signs, it must start at a word: "acdc" finds AC/DC, but "art"
// does not find Oscar Tour.
type searchTerm struct{ typed, key string }

func newSearch(list string) (s search) {
	for _, term := range alternatives(list) {
		s = append(s, searchTerm{foldCase(term), watchKey(term)})
	}
	return s
}

func (s search) finds(e *Entry) bool {
	if len(s) == 0 || s.findsIn(e.Title) {
		return true
	}
	for known := range e.names {
		if s.findsIn(known) {
			return true
		}
	}
	return false
}

func (s search) findsIn(text string) bool {
	folded, key := foldCase(text), watchKey(text)
	for _, term := range s {
		if strings.Contains(folded, term.typed) || term.key != "" && strings.Contains(key, term.key) && startsAWord(text, term.key) {
			return true
		}
	}
	return false
}

func startsAWord(text, key string) bool {
	for words := namekey.Words(text); len(words) > 0; words = words[1:] {
		if strings.HasPrefix(watchKey(strings.Join(words, " ")), key) {
			return true
		}
	}
	return false
}

// foldCase removes the differences of letter case, Latin accents, joiners and curly quotes.
func foldCase(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f', unicode.Is(unicode.Join_Control, r):
			return -1
		case r == '’' || r == '‘':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}
