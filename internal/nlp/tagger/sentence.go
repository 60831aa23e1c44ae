package tagger

import (
	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// facts is what the templates know of a token, beside its spelling.
type facts struct {
	runKeys
	// shape packs the token's capitalisation with two things that say how much a capital means: what stands before
	// the token, and how the word is usually written. The lowest byte is left free for the post's style of
	// capitalisation.
	shape uint64
	// look is a coarser shape of 12 bits, small enough to share one key with the neighbours' looks.
	look uint16
	usage
	kind       token.Kind
	letterCase token.Case
	opening    uint8
	tag        uint8 // its part of speech, counted from 1, once the first pass is over
}

// What stands before a token. After a full stop, a capital is no sign of a name.
const (
	afterWord = iota
	afterSign
	afterStop // or the start of the post
)

// The styles of capitalisation, which say how far a post's capitals can be trusted.
const (
	styleLower    = iota // no capital at all
	styleOpenings        // capitals only where a sentence starts
	styleCareful         // hardly a common word has a capital
	styleEmphatic        // some do
	styleHeadline        // most do
	styleShouting        // most are all capitals
)

// padding is the number of empty facts at each end of a sentence, so that templates can look past its ends.
const padding = 2

// sentence is a post's tokens as the templates see them.
type sentence struct {
	hashes  []uint64 // of each token's spelling, and then 0
	words   []uint32 // each token's number in the vocabulary, or 0
	padded  []facts
	style   uint8
	hasRuns bool // two capitalised words stand together, or with a link between them

	usages      *crf.Table // the model's, by the vocabulary
	usageHashes []uint64   // each token's hash in that table
	usageAt     []crf.Block
}

func (s *sentence) tokens() []facts { return s.padded[padding : len(s.padded)-padding] }

// facts returns a slice as long as keys, whose item i has the facts of token i+ahead.
func (s *sentence) facts(ahead int, keys []uint64) []facts {
	return s.padded[padding+ahead:][:len(keys)]
}

// lookUp finds the tokens in the vocabulary, and gathers the facts that need no vocabulary.
func (m *Model) lookUp(s *sentence, tokens []token.Token) {
	if s.usages == nil {
		s.usages = crf.NewTable(m.vocabulary, m.usages, 0, usageBytes)
	}
	s.hashes, s.words = resized(s.hashes, len(tokens)+1), resized(s.words, len(tokens))
	s.usageHashes, s.usageAt = resized(s.usageHashes, len(tokens)), resized(s.usageAt, len(tokens))
	hashes := s.hashes[:len(tokens)]
	for i := range tokens {
		hashes[i] = xxh3.HashString(spelling(&tokens[i]))
	}
	s.hashes[len(tokens)] = 0
	s.usages.HashAll(s.usageHashes, hashes)

	s.padded = resized(s.padded, len(tokens)+2*padding)
	clear(s.padded)
	all, opening := s.tokens()[:len(tokens)], uint8(afterStop)
	for i := range tokens {
		t, f := &tokens[i], &all[i]
		kind, letterCase := t.Kind, t.Case
		f.kind, f.letterCase, f.opening = kind, letterCase, opening
		f.shape = uint64(kind)<<32 | uint64(letterCase)<<24 | uint64(opening)<<16
		f.look = uint16(kind)<<8 | uint16(letterCase)<<4 | uint16(opening>>1)<<2
		opening = openingAfter(t, opening)
	}

	s.usages.FindAll(s.usageAt, s.usageHashes)
	words := s.words[:len(s.usageAt)]
	for i, at := range s.usageAt {
		words[i] = uint32(at / usageBytes)
	}
}

// describe gathers the other facts of tokens that were looked up.
func (m *Model) describe(s *sentence, tokens []token.Token) {
	all, usages := s.tokens()[:len(s.usageAt)], m.usages
	for i, at := range s.usageAt {
		f, u := &all[i], readUsage(usages[int(at):int(at)+usageBytes:int(at)+usageBytes])
		f.usage = u
		f.shape |= uint64(u.casing) << 8
		f.look |= uint16(u.casing+1) >> 1 & 3
	}
	s.style = styleOf(tokens, all)
	s.hasRuns = describeRuns(tokens, all)
}

func openingAfter(t *token.Token, own uint8) uint8 {
	switch t.Kind {
	case token.Word, token.Number, token.Cashtag:
		return afterWord
	case token.Punct:
		switch t.Norm[0] {
		case '.', '!', '?', ':':
			return afterStop
		case ',', '&':
			return afterWord
		}
	}
	return max(own, afterSign)
}

var retweetKey = token.KeyOf("rt")

func styleOf(tokens []token.Token, all []facts) uint8 {
	var capitals, innerCapitals uint32
	var common [8]uint32 // common words in mid-sentence, by their token.Case
	tokens = tokens[:len(all)]
	for i := range all { // written without branches, which the processor would mispredict
		f, t := &all[i], &tokens[i]
		counts := bit(f.kind == token.Word) & bit(len(t.Norm) != 1) & bit(t.Key != retweetKey)
		capital, inner := counts&bit(f.letterCase > token.Lower), counts&bit(f.opening == afterWord)
		capitals, innerCapitals = capitals|capital, innerCapitals|capital&inner
		common[f.letterCase%8] += inner & bit(f.casing-casingNever <= casingSometimes-casingNever)
	}
	raised := common[token.Title] + common[token.Upper]
	total := raised + common[token.Lower]
	switch {
	case capitals == 0:
		return styleLower
	case innerCapitals == 0:
		return styleOpenings
	case raised < 2 || 5*raised < total:
		return styleCareful
	case 2*common[token.Upper] > total:
		return styleShouting
	case 2*raised > total:
		return styleHeadline
	}
	return styleEmphatic
}
