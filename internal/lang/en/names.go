package en

import (
	"strings"
	"unicode"

	"twical/internal/lang/spec"
	"twical/internal/nlp/doc"
)

var names = spec.Names{
	SmallWords:     []string{"a", "of", "the"},
	BeforeLocation: []string{"in"},
	BeforeVenue:    []string{"at", "@"},
	BeforeCredit:   []string{"via"},
	FirstPerson:    []string{"i", "me", "my", "im", "i'm", "i'll", "i've", "i'd"},
	IsImitated:     isImitated,

	Article:         "the",
	And:             "and",
	LegalForms:      strings.Fields("inc incorporated corp corporation ltd limited llc llp plc pvt gmbh"),
	SurnamePrefixes: []string{"Mc"},
	MayBeginWord:    mayBeginWord,
}

// isImitated finds the act in "a tribute to the Neon Herons" or "a Blue Atlas tribute".
func isImitated(d *doc.Doc, name doc.Span) bool {
	is := func(i int32, word string) bool { return i >= 0 && int(i) < len(d.Tokens) && d.Tokens[i].Norm == word }
	before := name.First - 1
	if is(before, "the") {
		before--
	}
	return is(before, "to") && is(before-1, "tribute") || is(name.End, "tribute")
}

// mayBeginWord goes by the first two letters: "Fi" and "St" begin English words, and "Kf" does not.
func mayBeginWord(first rune, rest []rune) bool {
	const vowels = "aeiouy"
	second := rest[0]
	isPlural := second == 's' && (len(rest) == 1 || !unicode.IsLower(rest[1]))
	if !unicode.IsLower(second) || isPlural {
		return false
	}
	return first == 's' || strings.ContainsRune(vowels, first) || strings.ContainsRune(vowels+"hlrw", second) || second > unicode.MaxASCII
}
