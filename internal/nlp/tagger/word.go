package tagger

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
)

// spelling returns the form under which a token stands in the vocabulary. All links share one form, as do all
// @mentions, all hashtags and all cashtags.
func spelling(t *token.Token) string {
	if n := t.Kind - token.URL; int(n) < len(kindSpellings) {
		return kindSpellings[n]
	}
	return t.Norm
}

var kindSpellings = [...]string{"<link>", token.Mention - token.URL: "<mention>", token.Hashtag - token.URL: "<hashtag>", token.Cashtag - token.URL: "<cashtag>"}

// usage is what unlabelled posts say of a word. An unknown word has the zero value.
type usage struct {
	role   uint16 // the word itself if it is frequent, and otherwise its finest class
	class  uint8  // a coarser class
	casing uint8
}

const usageBytes = 4

func readUsage(b []byte) usage { return usage{binary.LittleEndian.Uint16(b), b[2], b[3]} }

func (u usage) append(b []byte) []byte {
	return append(binary.LittleEndian.AppendUint16(b, u.role), u.class, u.casing)
}

// How often a word has a capital in mid-sentence, in posts that take care over case.
const (
	casingUnknown = iota
	casingNever
	casingSeldom
	casingSometimes
	casingOften
	casingMostly
	casingAlways
)

// Affixes says which parts of a word's spelling are features. Lengths are in code points.
type Affixes struct {
	Prefix, Suffix int // the longest of each
	// Reach is how many words to each side an affix is a feature of. It is 0 for English, and more
	// for languages whose suffixes also say something about the neighbouring words.
	Reach int
}

// maxAffix is the longest affix. Longer ones could give a position more rows than crf.Scores can add without
// overflow.
const maxAffix = 8

func (a Affixes) valid() bool {
	return min(a.Prefix, a.Suffix, a.Reach) >= 0 && max(a.Prefix, a.Suffix) <= maxAffix && a.Reach <= 2
}

// window returns the part of a word's window that its affixes have weights for.
func (a Affixes) window(word window) window {
	reach := min(a.Reach, -word.first)
	return window{-reach, 2*reach + 1}
}

// appendKeys appends the keys of a word's affixes, and one for its length and signs.
func (a Affixes) appendKeys(keys []uint64, word string) []uint64 {
	for n, end := 0, 0; n < a.Prefix && end < len(word); n++ {
		for end++; end < len(word) && !utf8.RuneStart(word[end]); {
			end++
		}
		keys = append(keys, xxh3.HashString(word[:end])+1)
	}
	for n, start := 0, len(word); n < a.Suffix && start > 0; n++ {
		for start--; start > 0 && !utf8.RuneStart(word[start]); {
			start--
		}
		keys = append(keys, xxh3.HashString(word[start:]))
	}
	var length, signs uint64
	for _, c := range []byte(word) {
		length += uint64(bit(utf8.RuneStart(c)))
		signs |= uint64(signBits[c])
	}
	return append(keys, signs<<4|min(length, 12))
}

// signBits has a bit for digits, and one for each sign that can stand inside a word.
var signBits = [256]uint8{'0': 1, '1': 1, '2': 1, '3': 1, '4': 1, '5': 1, '6': 1, '7': 1, '8': 1, '9': 1, '-': 2, '.': 4, '/': 8, ':': 16}
