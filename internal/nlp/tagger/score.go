package tagger

import (
	"slices"

	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// scorer sums the rows of one pass for a sentence, reusing its memory.
type scorer struct {
	*pass
	wordBlocks, affixBlocks crf.Blocks
	affixWindow             window
	lookups                 []lookup

	keys         []tokenKeys
	affixNumbers []uint32
}

// lookup is a table that has keys, and the block that it gives each token of the sentence.
type lookup struct {
	template, first int
	index           index
	blocks          crf.Blocks
	numbers         []uint32
}

func newScorer(p *pass, affixes Affixes) scorer {
	s := scorer{pass: p, affixWindow: affixes.window(p.layout.word)}
	s.wordBlocks = crf.NewBlocks(p.words, p.layout.word.rows*p.width)
	s.affixBlocks = crf.NewBlocks(p.affixes.blocks, s.affixWindow.rows*p.width)
	for k, t := range p.layout.templates {
		if table, size := p.tables[k], t.rows*p.width; len(table.blocks) > size {
			s.lookups = append(s.lookups, lookup{template: k, first: t.first, index: table.index, blocks: crf.NewBlocks(table.blocks, size)})
		}
	}
	return s
}

// score finds and prefetches every block before it adds one, so that the cache misses overlap.
func (s *scorer) score(scores *crf.Scores, sentence *sentence, unknown *unknownWords) {
	length := len(sentence.words)
	s.keys = resized(s.keys, length)
	s.layout.keys(s.keys, sentence)
	for k := range s.lookups {
		l := &s.lookups[k]
		l.numbers = resized(l.numbers, length)
		l.index.findColumn(l.numbers, s.keys, l.template)
		l.blocks.Prefetch(l.numbers)
	}
	s.affixNumbers = resized(s.affixNumbers, len(unknown.keys))
	s.affixes.index.findEach(s.affixNumbers, unknown.keys)
	s.affixBlocks.Prefetch(s.affixNumbers)

	scores.Reset(length, s.width)
	scores.AddEach(s.layout.word.first, &s.wordBlocks, sentence.words)
	for k := range s.lookups {
		l := &s.lookups[k]
		scores.AddEach(l.first, &l.blocks, l.numbers)
	}
	for _, w := range unknown.words {
		scores.AddAll(w.position+s.affixWindow.first, &s.affixBlocks, s.affixNumbers[w.firstKey:w.endKey])
	}
}

// unknownWords are the tokens of a sentence that are not in the vocabulary, with the keys of their affixes.
type unknownWords struct {
	words []unknownWord
	keys  []uint64
}

type unknownWord struct{ position, firstKey, endKey int }

func (u *unknownWords) find(tokens []token.Token, words []uint32, affixes Affixes) {
	u.words, u.keys = u.words[:0], u.keys[:0]
	for i, word := range words {
		if word == 0 {
			firstKey := len(u.keys)
			u.keys = affixes.appendKeys(u.keys, spelling(&tokens[i]))
			u.words = append(u.words, unknownWord{i, firstKey, len(u.keys)})
		}
	}
}

// resized returns a slice of that length, in s's memory if it fits. Its items may hold anything.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }
