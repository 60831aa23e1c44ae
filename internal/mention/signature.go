package mention

import (
	"math"
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
	"twical/internal/swar"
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
	lowest := [4]uint32{math.MaxUint32, math.MaxUint32, math.MaxUint32, math.MaxUint32}
	sum := sumOf(inner[:length-1])
	for start, word := range inner[length-1:] {
		sum = bits.RotateLeft64(sum, wordTurn) ^ word
		// Multiplying by an odd number reorders the hashes, and gives each position its own minimum.
		run := narrowed(sum)
		lowest[0], lowest[1] = min(lowest[0], run*0x9E3779B1), min(lowest[1], run*0x85EBCA77)
		lowest[2], lowest[3] = min(lowest[2], run*0xC2B2AE3D), min(lowest[3], run*0x27D4EB2F)
		sum ^= bits.RotateLeft64(inner[start], wordTurn*(length-1)) // the run's first word leaves it
	}
	copy(s[2:], lowest[:])
	return s, cardHash
}

// appendWordHashes passes over links, tags, handles and numbers, which are what copies differ in,
// and over a word that only introduces a handle, as in "RT @name" and "via @name".
func appendWordHashes(hashes []uint64, tokens []token.Token) []uint64 {
	const longestIntroduction = 3
	for i := range tokens {
		t := &tokens[i]
		introduces := i+1 < len(tokens) && tokens[i+1].Kind == token.Mention && len(t.Norm) <= longestIntroduction
		if t.Kind == token.Word && !introduces && !hasDigit(t) {
			hashes = append(hashes, xxh3.HashString(t.Norm))
		}
	}
	return hashes
}

func hasDigit(t *token.Token) bool {
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	return swar.Between(t.Key, '0', '9') != 0 || len(t.Norm) > token.KeyBytes && strings.ContainsFunc(t.Norm[token.KeyBytes:], isDigit)
}

// hashRun is never zero.
func hashRun(words []uint64) uint32 { return narrowed(sumOf(words)) }

// wordTurn is how many bits a sum of words is rotated before the next is added.
const wordTurn = 7

func sumOf(words []uint64) (sum uint64) {
	for _, word := range words {
		sum = bits.RotateLeft64(sum, wordTurn) ^ word
	}
	return sum
}

func narrowed(sum uint64) uint32 { return max(1, uint32(sum^sum>>32)) }
