package rank

import (
	"math/bits"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/mention"
)

// form is one way to write a name on one day: a candidate with its words.
type form struct {
	*count.Candidate
	text    string // its best spelling
	tagOnly bool   // it is only ever written as a hashtag

	words    []string // without a title or a greeting
	core     string   // the words, joined
	trigrams uint64   // a Bloom filter of the words' letters, to rule most pairs out at once
	initials [2]string
}

func newForm(c *count.Candidate) *form {
	f := &form{Candidate: c}
	f.text, f.tagOnly = bestSpelling(c.Spellings)
	if f.tagOnly {
		f.text = splitByCues(f.text, c.Cues)
	}
	f.words = mention.Words(f.text)
	for len(f.words) > 1 && (isTitle(f.words[0]) || isGreeting(f.words[0])) && f.words[1] != "day" {
		f.words = f.words[1:]
	}
	f.core, f.initials = strings.Join(f.words, ""), initialsOf(f.words)
	for _, word := range f.words {
		for i := 2; i < len(word); i++ {
			f.trigrams |= trigramBit(word[i-2:])
		}
	}
	return f
}

func trigramBit(s string) uint64 {
	return 1 << ((uint32(s[0])<<16 | uint32(s[1])<<8 | uint32(s[2])) * 0x9e3779b1 >> 26)
}

// shortens reports whether f is a short way to write long, or a slip of it.
func (f *form) shortens(long *form) bool {
	const changedByASlip = 4
	switch {
	case len(f.core) < 2 || len(f.core) > len(long.core)+1:
		return false
	case f.core == long.initials[0] || f.core == long.initials[1]:
		return true
	case f.Dating.Holiday > 0 && long.Dating.Holiday > 0 && sameHoliday(f, long):
		return true
	case bits.OnesCount64(f.trigrams&^long.trigrams) > changedByASlip:
		return false
	}
	return f.isPartOf(long) || skipsWordsOf(f.words, long.words) || isSlip(f.core, long.core)
}

// isPartOf reports whether f is some of long's words in a row.
func (f *form) isPartOf(long *form) bool {
	at := strings.Index(long.core, f.core)
	if at < 0 || len(f.core) < 3 && len(long.words) == 1 {
		return false
	}
	rest := long.core[at+len(f.core):]
	if len(long.words) == 1 && long.tagOnly && len(f.core) >= 5 { // its words are not told apart
		return at == 0 || rest == ""
	}
	// A number may follow a name ("Gravel Cup 2"), but not lengthen its number ("Gravel Cup 21").
	numbered := isNumber(rest) && !isNumber(f.core[len(f.core)-1:])
	return long.breaksAt(at) && (long.breaksAt(at+len(f.core)) || numbered || rest == "s" || rest == "sday")
}

// breaksAt reports whether a word starts or ends at that byte of the core.
func (f *form) breaksAt(offset int) bool {
	for _, word := range f.words {
		if offset <= 0 {
			break
		}
		offset -= len(word)
	}
	return offset == 0
}

// skipsWordsOf reports whether short is long with inner words left out or, in a name of three
// words or more, clipped: "National Ag Day".
func skipsWordsOf(short, long []string) bool {
	if len(short) < 2 || short[0] != long[0] || short[len(short)-1] != long[len(long)-1] {
		return false
	}
	// Between two common ends, such as "National" and "Day", the inner words are the name.
	if len(short) == 2 && len(long) > 3 {
		return false
	}
	for _, word := range short {
		i := slices.IndexFunc(long, func(w string) bool { return w == word || !isNumber(word) && strings.HasPrefix(w, word) })
		if i < 0 {
			return false
		}
		long = long[i+1:]
	}
	return true
}

// isSlip reports whether two long names differ by one letter added, changed or swapped.
func isSlip(a, b string) bool {
	const minLetters = 8
	x, y := []rune(a), []rune(b)
	if min(len(x), len(y)) < minLetters || x[0] != y[0] {
		return false
	}
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	swapped := len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
	return (len(x) <= 1 && len(y) <= 1 || swapped) && !strings.ContainsAny(string(x)+string(y), digits)
}

// sameHoliday reports whether two holidays of one day end alike, but for the word "day".
func sameHoliday(a, b *form) bool {
	const ending = 3
	x, y := strings.TrimSuffix(a.core, "day"), strings.TrimSuffix(b.core, "day")
	return len(x) > ending && strings.HasSuffix(y, x[len(x)-ending:])
}

const digits = "0123456789"

func isNumber(s string) bool { return strings.Trim(s, digits) == "" }

// initialsOf returns the acronyms of a name, with and without its small words.
func initialsOf(words []string) [2]string {
	var all, main []byte
	for _, word := range words {
		all = append(all, word[0])
		if !isSmallWord(word) {
			main = append(main, word[0])
		}
	}
	return [2]string{string(all), string(main)}
}
