package detect

import (
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

// Buckets is how many weights the features are hashed into. Changing it, or a feature, changes the
// format's version.
const Buckets = 1 << bucketBits

const bucketBits = 17

// The kinds of feature, which keep equal hashes apart.
const (
	wordFeature = iota
	prefixFeature
	suffixFeature
	pairFeature
	endingFeature
	lengthFeature
	tagFeature
	tagsFeature
	taggedSuffixFeature
)

// Affixes are measured in bytes, three to an Indic letter.
var prefixBytes, suffixBytes = [...]int{12}, [...]int{6, 12}

// AppendFeatures appends the features of a message's tokens, and of its parts of speech if it has them.
// Each comes once, since a word that is repeated is no more evidence.
func AppendFeatures(features []uint32, d *doc.Doc) []uint32 {
	start := len(features)
	add := func(kind, hash uint64) {
		features = append(features, uint32((hash+kind)*0x9E3779B97F4A7C15>>(64-bucketBits)))
	}
	var previous, previousTag, lastEnding, words uint64
	for i := range d.Tokens {
		t := &d.Tokens[i]
		word, ending := uint64(t.Kind)<<8, uint64(0)
		if t.Kind != token.URL && t.Kind != token.Mention && t.Kind != token.Number {
			word = xxh3.HashString(t.Norm)
		}
		add(wordFeature, word)
		add(pairFeature, previous*31+word)
		if t.Kind == token.Word {
			for _, n := range prefixBytes {
				add(prefixFeature, affixHash(t.Norm[:min(n, len(t.Norm))], t.Norm, word))
			}
			for _, n := range slices.Backward(suffixBytes[:]) {
				ending = affixHash(t.Norm[max(len(t.Norm)-n, 0):], t.Norm, word)
				add(suffixFeature, ending)
			}
			lastEnding, words = ending, words+1
		}
		if i < len(d.POS) {
			tag := xxh3.HashString(d.POS[i])
			add(tagFeature, tag)
			add(tagsFeature, previousTag*31+tag)
			add(taggedSuffixFeature, ending*31+tag)
			previousTag = tag
		}
		previous = word
	}
	// These languages put the verb last.
	add(endingFeature, lastEnding)
	add(endingFeature, previous+previousTag)
	add(lengthFeature, uint64(bits.Len64(words*words))<<16)
	return features[:start+keepDistinct(features[start:])]
}

func affixHash(affix, word string, wordHash uint64) uint64 {
	if len(affix) == len(word) {
		return wordHash
	}
	return xxh3.HashString(affix)
}

// keepDistinct moves the first of each feature to the front, and counts them. It has no branch,
// since no processor could guess which features repeat.
func keepDistinct(features []uint32) (count int) {
	var seen [Buckets / 64]uint64
	for _, f := range features {
		word := &seen[f%Buckets/64]
		features[count] = f
		count += int(^*word >> (f % 64) & 1)
		*word |= 1 << (f % 64)
	}
	return count
}
