package namekind

import (
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"twical/internal/namekey"
)

// buckets is how many rows the features are hashed into. Changing it, or a feature, needs a new model.
const buckets = 1 << 16

// The templates of the features, which keep equal strings apart.
const (
	wholeName = iota
	wholeNameAgain
	anyWord
	firstWord
	lastWord
	endOfFirstWord
	endOfLastWord
	startOfOnlyWord
	endOfOnlyWord
	shape
)

// appendFeatures appends a name's features. If asUnknown is set, it leaves out those that only this name has.
func appendFeatures(features []uint32, name string, asUnknown bool) []uint32 {
	words := namekey.Words(name)
	if len(words) == 0 {
		return features
	}
	add := func(template uint64, s string) {
		features = append(features, uint32(xxh3.HashStringSeed(s, template)%buckets))
	}
	if !asUnknown {
		joined := strings.Join(words, "")
		add(wholeName, joined)
		add(wholeNameAgain, joined) // since another feature may share the first row
	}
	if !asUnknown || len(words) > 1 {
		for _, word := range words {
			add(anyWord, word)
		}
	}
	first, last := []rune(words[0]), []rune(words[len(words)-1])
	end := func(word []rune, letters int) string { return string(word[max(len(word)-letters, 0):]) }
	if len(words) > 1 {
		add(firstWord, words[0])
		add(lastWord, words[len(words)-1])
		add(endOfFirstWord, end(first, 2))
		add(endOfLastWord, end(last, 3))
	} else {
		add(startOfOnlyWord, string(first[:min(len(first), 4)]))
		for letters := 2; letters <= 4; letters++ {
			add(endOfOnlyWord, end(last, letters))
		}
	}
	form := []byte{byte(min(len(words), 4)), 0}
	for bit, holds := range [...]bool{
		name[0] == '#', strings.ContainsFunc(name, unicode.IsUpper), strings.ContainsFunc(name, unicode.IsLower),
		strings.ContainsFunc(name, unicode.IsDigit), len(words) == 1 && len(first) <= 4,
	} {
		if holds {
			form[1] |= 1 << bit
		}
	}
	add(shape, string(form))
	return features
}
