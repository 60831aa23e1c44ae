package mention

import (
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
)

// Signature finds copies and near-copies of a text: they have the same hash in at least one
// position. A zero stands for no hash, and matches nothing.
//
// The first two hashes are of the text's first and last words. The rest are MinHash values (Broder,
// 1997) over its runs of words, leaving out the very first and last word, which spammers vary.
type Signature [6]uint32

const (
	// runWords is long enough that two people seldom write the same run by chance.
	runWords = 8
	// A text whose inner words are fewer than runWords is one run, if it has at least this many.
	shortestRun = 6
)

// Matches reports whether two texts are copies or near-copies.
func (s *Signature) Matches(o *Signature) bool {
	for i, hash := range s {
		if hash != 0 && hash == o[i] {
			return true
		}
	}
	return false
}

// Fingerprint is what tells whether two posts are one voice.
type Fingerprint struct {
	// Author is the low half of the author's hash, which is all that a version 1 store kept.
	Author    uint32
	Card      uint32
	Signature Signature
}

// Fingerprint returns the record's fingerprint.
func (r *Record) Fingerprint() Fingerprint { return Fingerprint{uint32(r.Author), r.Card, r.Signature} }

// Matches reports whether two posts have one author, one link card, or nearly one text.
func (f *Fingerprint) Matches(o *Fingerprint) bool {
	return f.Author != 0 && f.Author == o.Author || f.Card != 0 && f.Card == o.Card || f.Signature.Matches(&o.Signature)
}

// Copies reports whether two records' fingerprints match.
func (r *Record) Copies(o *Record) bool {
	a, b := r.Fingerprint(), o.Fingerprint()
	return a.Matches(&b)
}

// signatureOf returns the signature of the author's own words, and a hash of the link card's.
// A post with no words of its own has the signature of its card.
func signatureOf(own, card []token.Token) (s Signature, cardHash uint32) {
	var buffer [64]uint64
	words := appendWordHashes(buffer[:0], card)
	if len(words) > 0 {
		cardHash = hashRun(words)
	}
	if words = appendWordHashes(buffer[:0], own); len(words) == 0 {
		words = appendWordHashes(words, card)
	}
	n := len(words)
	s[0], s[1] = hashRun(words[:min(n, runWords)]), hashRun(words[max(n-runWords, 0):])
	if n-2 < shortestRun {
		return s, cardHash
	}
	inner := words[1 : n-1]
	length := min(len(inner), runWords)
	for start := 0; start+length <= len(inner); start++ {
		run := hashRun(inner[start : start+length])
		// Multiplying by an odd number reorders the hashes, and gives each position its own minimum.
		for i, odd := range [...]uint32{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F} {
			if hash := run * odd; start == 0 || hash < s[2+i] {
				s[2+i] = hash
			}
		}
	}
	return s, cardHash
}

// appendWordHashes passes over links, tags, handles and numbers, which are what copies differ in,
// and over a word that only introduces a handle, as in "RT @name" and "via @name".
func appendWordHashes(hashes []uint64, tokens []token.Token) []uint64 {
	const longestIntroduction = 3
	for i := range tokens {
		t := &tokens[i]
		introduces := len(t.Norm) <= longestIntroduction && i+1 < len(tokens) && tokens[i+1].Kind == token.Mention
		if t.Kind == token.Word && !introduces && !strings.ContainsFunc(t.Norm, isDigit) {
			hashes = append(hashes, xxh3.HashString(t.Norm))
		}
	}
	return hashes
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// hashRun is never zero.
func hashRun(words []uint64) uint32 {
	var sum uint64
	for _, word := range words {
		sum = bits.RotateLeft64(sum, 7) ^ word
	}
	return max(1, uint32(sum^sum>>32))
}
