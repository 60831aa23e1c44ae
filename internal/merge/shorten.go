package merge

import (
	"math/bits"
	"slices"
	"strings"

	"twical/internal/lang/spec"
	"twical/internal/lexicon"
)

// Shortens reports whether f is a short way to write long, or long with a typo.
func (f *Form) Shortens(long *Form) bool {
	const trigramsOfATypo, minLetters = 4, 8
	switch {
	case f.IsCashtag() || long.IsCashtag():
		return f.joined == long.joined
	case len(f.joined) < 2 || len(f.joined) > len(long.joined)+1:
		return false
	case f.joined == long.acronyms[0] || f.joined == long.acronyms[1]:
		return true
	case f.Dating.Holiday > 0 && long.Dating.Holiday > 0 && endAlike(f, long):
		return true
	case f.letters != f.joined && len(f.Words) > 1 && isTypo(f.letters, long.letters, minLetters-3):
		return true
	case bits.OnesCount64(f.trigrams&^long.trigrams) > trigramsOfATypo:
		return false
	}
	return f.isPartOf(long) || isReordered(f.Words, long.Words) || skipsWordsOf(f.Words, long.Words) || isTypo(f.joined, long.joined, minLetters)
}

// isPartOf reports whether f is some of long's words in a row.
func (f *Form) isPartOf(long *Form) bool {
	at := strings.Index(long.joined, f.joined)
	if at < 0 || len(f.joined) < 3 && len(long.Words) == 1 {
		return false
	}
	rest := long.joined[at+len(f.joined):]
	if len(long.Words) == 1 && long.TagOnly && len(f.joined) >= 5 { // a hashtag whose words could not be split
		return at == 0 || rest == ""
	}
	// A number may follow a name ("Gravel Cup 2"), but not lengthen its number ("Gravel Cup 21").
	numbered := isNumber(rest) && !isNumber(f.joined[len(f.joined)-1:])
	// One more letter is an ending, as in "Miner" and "Miners Day".
	inflected := len(rest) > 0 && long.breaksAt(at+len(f.joined)+1) && (len(rest) == 1 || lexicon.Is(rest[1:], spec.DayWord))
	return long.breaksAt(at) && (long.breaksAt(at+len(f.joined)) || numbered || inflected && len(f.joined) > 3 && !isNumber(rest[:1]))
}

// breaksAt reports whether a word starts or ends at that byte of the joined words.
func (f *Form) breaksAt(offset int) bool {
	for _, word := range f.Words {
		if offset <= 0 {
			break
		}
		offset -= len(word)
	}
	return offset == 0
}

// skipsWordsOf reports whether short is long with inner words left out or clipped, as "National
// Ag Day" is for "National Agriculture Day".
func skipsWordsOf(short, long []string) bool {
	if len(short) < 2 || short[0] != long[0] || short[len(short)-1] != long[len(long)-1] {
		return false
	}
	// "National Day" does not stand for every long name that begins and ends so.
	if len(short) == 2 && len(long) > 3 {
		return false
	}
	for _, word := range short {
		i := slices.IndexFunc(long, func(w string) bool { return w == word || !isNumber(word) && isClippedFrom(word, w) })
		if i < 0 {
			return false
		}
		long = long[i+1:]
	}
	return true
}

// isClippedFrom reports whether short is the start of a word, or two of its letters with the first among them.
func isClippedFrom(short, word string) bool {
	return strings.HasPrefix(word, short) || len(short) == 2 && short[0] == word[0] && strings.IndexByte(word[1:], short[1]) >= 0
}

// isReordered reports a name whose number stands at its other end: "Kite Cup 2026" and "2026 Kite Cup".
func isReordered(a, b []string) bool {
	numberMoved := func(a, b []string) bool {
		return a[0] == b[len(b)-1] && isNumber(a[0]) && slices.Equal(a[1:], b[:len(b)-1])
	}
	return numberMoved(a, b) || numberMoved(b, a)
}

// isTypo reports whether two long names differ by one letter added, changed or swapped.
func isTypo(a, b string, minLetters int) bool {
	if min(len(a), len(b)) < minLetters || a[0] != b[0] { // most pairs, which need not be decoded
		return false
	}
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

// endAlike reports whether two names have the same last letters, not counting a word for "day".
// Two holidays on one day that do are spellings of one holiday.
func endAlike(a, b *Form) bool {
	const ending = 3
	stem := func(f *Form) string {
		if last := f.Words[len(f.Words)-1]; lexicon.Is(last, spec.DayWord) {
			return strings.TrimSuffix(f.joined, last)
		}
		return f.joined
	}
	x := stem(a)
	return len(x) > ending && strings.HasSuffix(stem(b), x[len(x)-ending:])
}

const digits = "0123456789"

func isNumber(s string) bool { return strings.Trim(s, digits) == "" }
