// Package token splits a post into tokens that keep their place in its text.
package token

import (
	"encoding/binary"

	"twical/internal/swar"
)

// Kind is what a token is made of.
type Kind uint8

// The kinds of token.
const (
	Word     Kind = iota // holds a letter: "album", "2morrow", "21st", "9am", "U.S.", "'s"
	Number               // digits, perhaps joined by . , : / or -: "7", "3/4", "10:30", "2026-03-13"
	Punct                // punctuation or a symbol; a run such as "..." or "?!" is one token
	URL                  // a link or a mail address
	Mention              // @name
	Hashtag              // #name
	Cashtag              // $NAME
	Emoticon             // :-)
	Emoji                // one emoji with its modifiers and joined parts
)

// Case is how a token's letters are capitalised.
type Case uint8

// The ways to capitalise a token.
const (
	Caseless Case = iota // no letter that has a case
	Lower                // album
	Title                // Album, A
	Upper                // ALBUM
	Mixed                // iPhone, McCoy
)

// Token is one word or sign of a text.
type Token struct {
	// Norm is the spelling to look up: lower case, straight apostrophes, ASCII digits, plain letters
	// for styled ones, and one spelling of each Indic letter.
	// It is valid until its Tokenizer splits another text.
	Norm       string
	Key        uint64 // KeyOf(Norm)
	Start, End int32  // byte offsets in the text
	Kind       Kind
	Case       Case
}

// KeyBytes is how much of a word its key holds.
const KeyBytes = 8

// KeyOf packs the first KeyBytes of a word into a number, padded with zeros. A table of words can then compare one
// number instead of a string.
func KeyOf(s string) uint64 {
	switch n := len(s); {
	case n >= KeyBytes:
		return swar.Load(s)
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) | uint64(binary.LittleEndian.Uint32([]byte(s[n-4:])))<<(8*(n-4)&63)
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)&63) | uint64(s[n-1])<<(8*(n-1)&63)
	}
	return 0
}
