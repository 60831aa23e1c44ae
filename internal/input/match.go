package input

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"twical/shared/post"
)

// Matcher keeps the posts that hold any of some words or phrases. It may be shared by goroutines.
type Matcher struct{ terms []string }

// NewMatcher returns a Matcher of whole words in any letter case: "nasa" finds "NASA's" and
// "#NASA", but not "nasal". With no terms it returns nil, which keeps every post.
func NewMatcher(terms []string) (*Matcher, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	m := new(Matcher)
	for _, term := range terms {
		if term = foldText(strings.TrimSpace(term)); term == "" {
			return nil, errors.New("a word to match is empty")
		}
		m.terms = append(m.terms, term)
	}
	return m, nil
}

// Filter drops the other posts, in place. Deletes stay, as they have no text to judge by.
func (m *Matcher) Filter(posts []post.Post) []post.Post {
	if m == nil {
		return posts
	}
	return slices.DeleteFunc(posts, func(p post.Post) bool {
		text := foldText(p.Text)
		return !p.Deleted && !slices.ContainsFunc(m.terms, func(term string) bool { return containsWord(text, term) })
	})
}

func foldText(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(text))), " ")
}

func containsWord(text, word string) bool {
	for at := 0; ; at++ {
		next := strings.Index(text[at:], word)
		if next < 0 {
			return false
		}
		at += next
		if !joined(text[:at], word) && !joined(word, text[at+len(word):]) {
			return true
		}
	}
}

// joined reports whether one word runs across the end of left and the start of right.
func joined(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return unicode.In(last, unicode.L, unicode.M, unicode.N) && unicode.In(first, unicode.L, unicode.M, unicode.N)
}
