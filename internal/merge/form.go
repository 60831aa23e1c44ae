package merge

import (
	"strings"
	"unicode"

	"twical/internal/count"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/namekey"
)

// Form is one way to write a name on one day: a counted pair, with its spelling and its words.
type Form struct {
	*count.Candidate
	Text string // its best spelling
	// TagOnly is set if the form is only ever written as a hashtag or a handle.
	TagOnly bool
	// Words are in lower case, without an honorific or a greeting before them.
	Words []string

	isCashtag bool
	joined    string    // the words without spaces
	letters   string    // the same without vowel signs, in which the spellings of an Indic name differ
	trigrams  uint64    // a Bloom filter of the words' letters, which rules most pairs of forms out at once
	acronyms  [2]string // with and without its small words
}

func newForm(c *count.Candidate) *Form {
	f := &Form{Candidate: c, isCashtag: strings.HasPrefix(c.Key, "$")}
	f.Text, f.TagOnly = bestSpelling(c.Spellings)
	if f.TagOnly {
		f.Text = splitByKeywords(f.Text, c.Keywords)
	}
	f.Words = BareWords(f.Text)
	f.joined, f.acronyms = strings.Join(f.Words, ""), acronymsOf(f.Words)
	f.letters = strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, f.joined)
	for _, word := range f.Words {
		for i := 2; i < len(word); i++ {
			f.trigrams |= trigramBit(word[i-2:])
		}
	}
	return f
}

// BareWords returns a name's words without an honorific or a greeting before them. "President's
// Day" keeps its first word, which is all that tells it from other days.
func BareWords(text string) []string {
	words := namekey.Words(text)
	for len(words) > 1 && lexicon.Is(words[0], spec.Honorific|spec.Greeting) && !lexicon.Is(words[1], spec.DayWord|spec.Occasion) {
		words = words[1:]
	}
	return words
}

// IsCashtag reports whether the form is a ticker symbol, such as $VRW.
func (f *Form) IsCashtag() bool { return f.isCashtag }

func trigramBit(s string) uint64 {
	return 1 << ((uint32(s[0])<<16 | uint32(s[1])<<8 | uint32(s[2])) * 0x9e3779b1 >> 26)
}

func acronymsOf(words []string) [2]string {
	var all, main []byte
	for _, word := range words {
		all = append(all, word[0])
		if !lexicon.Is(word, spec.Small) {
			main = append(main, word[0])
		}
	}
	return [2]string{string(all), string(main)}
}
