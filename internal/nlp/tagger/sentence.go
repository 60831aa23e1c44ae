package tagger

import (
	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
)

// facts is what the templates know of a token, beside its spelling.
type facts struct {
	runKeys
	usage
	look       uint16 // its coarseShape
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

// padding is the empty facts at each end of a sentence, which templates may look at.
const padding = 2

// sentence is a post's tokens as the templates see them.
type sentence struct {
	hashes []uint64 // of each token's spelling, and then 0
	words  []uint32 // each token's number in the vocabulary, or 0
	padded []facts
	style  uint8
}

func (s *sentence) tokens() []facts { return s.padded[padding : len(s.padded)-padding] }

// around returns the facts of a token, in the middle, and of its neighbours.
func (s *sentence) around(t int) *[2*padding + 1]facts { return (*[2*padding + 1]facts)(s.padded[t:]) }

// lookUp finds the tokens in the vocabulary.
func (m *Model) lookUp(s *sentence, tokens []token.Token) {
	s.hashes, s.words = resized(s.hashes, len(tokens)+1), resized(s.words, len(tokens))
	for i := range tokens {
		s.hashes[i] = xxh3.HashString(spelling(&tokens[i]))
	}
	s.hashes[len(tokens)] = 0
	// These reads may miss the cache. In a loop of their own, they overlap.
	vocabulary, words := m.vocabulary, s.words
	for i, hash := range s.hashes[:len(words)] {
		words[i] = vocabulary.numberAt(vocabulary.place(hash))
	}
}

// describe gathers the facts of tokens that were looked up.
func (m *Model) describe(s *sentence, tokens []token.Token) {
	s.padded = resized(s.padded, len(tokens)+2*padding)
	clear(s.padded)
	all := s.tokens()[:len(tokens)]
	for i, word := range s.words[:len(all)] {
		all[i].usage = readUsage(block(m.usages, int(word), usageBytes))
	}
	opening := uint8(afterStop)
	for i := range tokens {
		t, f := &tokens[i], &all[i]
		f.kind, f.letterCase, f.opening = t.Kind, t.Case, opening
		f.look = f.coarseShape()
		opening = openingAfter(t, opening)
	}
	s.style = styleOf(tokens, all)
	describeRuns(tokens, all)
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

func styleOf(tokens []token.Token, all []facts) uint8 {
	var capitals, innerCapitals int
	var common [token.Mixed + 1]int // by case
	for i := range all {
		f := &all[i]
		if f.kind != token.Word || len(tokens[i].Norm) == 1 || tokens[i].Norm == "rt" {
			continue
		}
		capital := 0
		if f.letterCase > token.Lower {
			capital = 1
		}
		capitals += capital
		if f.opening == afterWord {
			innerCapitals += capital
			if f.casing-casingNever <= casingSometimes-casingNever {
				common[f.letterCase]++
			}
		}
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
