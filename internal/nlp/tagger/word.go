package tagger

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
)

// spelling is a token's entry in the vocabulary. Links and names with a sigil have one a kind.
func spelling(t *token.Token) string {
	switch t.Kind {
	case token.URL:
		return "<link>"
	case token.Mention:
		return "<mention>"
	case token.Hashtag:
		return "<hashtag>"
	case token.Cashtag:
		return "<cashtag>"
	}
	return t.Norm
}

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
	// Reach is how many positions to each side an affix speaks to. It is 0 where affixes tell of
	// their own word alone, and more where they mark its place in the sentence.
	Reach int
}

// maxAffix keeps the rows that a position can get within what crf.Scores can add.
const maxAffix = 8

func (a Affixes) valid() bool {
	return min(a.Prefix, a.Suffix, a.Reach) >= 0 && max(a.Prefix, a.Suffix) <= maxAffix && a.Reach <= 2
}

// window returns the part of a word's window that its affixes speak to.
func (a Affixes) window(word window) window {
	reach := min(a.Reach, -word.first)
	return window{-reach, 2*reach + 1}
}

// appendKeys appends the keys of a word's affixes, and one for its length and signs.
func (a Affixes) appendKeys(keys []uint64, word string) []uint64 {
	for n, end := 0, 0; n < a.Prefix && end < len(word); n++ {
		_, size := utf8.DecodeRuneInString(word[end:])
		end += size
		keys = append(keys, xxh3.HashString(word[:end])+1)
	}
	for n, start := 0, len(word); n < a.Suffix && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(word[:start])
		start -= size
		keys = append(keys, xxh3.HashString(word[start:]))
	}
	form := uint64(min(utf8.RuneCountInString(word), 12))
	for _, c := range []byte(word) {
		if '0' <= c && c <= '9' {
			form |= 1 << 4
		} else if sign := strings.IndexByte("-./:", c); sign >= 0 {
			form |= 1 << (5 + sign)
		}
	}
	return append(keys, form)
}
