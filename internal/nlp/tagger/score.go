package tagger

import (
	"slices"

	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// scorer sums the rows of one pass for a sentence, reusing its memory.
//
// Done naively, most of that time would be spent waiting for memory. So it works in steps, each of which
// prefetches what the next one reads, and a Tagger does other work between the steps.
type scorer struct {
	// scores has the words' table first, and then those of the lookups.
	scores         *crf.Scores
	words, affixes *crf.Table
	// The lookups of the tables that are not empty: those that go straight to the index, and those that have a
	// keyCache.
	hashed, cached []*lookup
	tagPairs       *lookup // kept apart, since its keys need the parts of speech

	affixHashes []uint64
	affixBlocks []crf.Block
}

// lookup finds the blocks of one template.
type lookup struct {
	*template
	table  *crf.Table
	column int      // in the scores
	buffer []uint64 // for a sentence's keys, and then their hashes
	cache  *keyCache
}

// keyCache is a direct-mapped cache of a table's index.
type keyCache [1 << cacheBits]struct {
	key   uint64
	block crf.Block
}

const cacheBits = 12

func newScorer(m *Model, p *pass) *scorer {
	newTable := func(t table, w window) *crf.Table { return crf.NewTable(t.index, t.blocks, w.first, w.rows*p.width) }
	s := &scorer{words: newTable(table{m.vocabulary, p.words}, p.layout.word), affixes: newTable(p.affixes, m.Affixes.window(p.layout.word))}
	tables := []*crf.Table{s.words}
	for k := range p.layout.templates {
		t := &p.layout.templates[k]
		if len(p.tables[k].blocks) <= t.rows*p.width {
			continue
		}
		l := &lookup{template: t, table: newTable(p.tables[k], t.window), column: len(tables)}
		if tables = append(tables, l.table); !t.repetitive {
			s.hashed = append(s.hashed, l)
			continue
		}
		l.cache = new(keyCache)
		l.cache[0].block = l.table.Find(0) // an empty slot reads as key 0, and key 0 hashes to this slot, so it must hold the right block
		if p.layout.usesTags(k) {
			s.tagPairs = l
		} else {
			s.cached = append(s.cached, l)
		}
	}
	s.scores = crf.NewScores(p.width, tables...)
	return s
}

// chooseWords is the first step, which needs only the sentence's words.
func (s *scorer) chooseWords(words []uint32, unknown *unknownWords) {
	s.scores.Reset(len(words))
	chosen, table := s.scores.Chosen(0)[:len(words)], s.words
	for i, word := range words {
		chosen[i] = table.Numbered(word)
	}
	table.Prefetch(chosen)
	if s.affixBlocks = resized(s.affixBlocks, len(unknown.keys)); len(unknown.keys) > 0 {
		s.affixHashes = resized(s.affixHashes, len(unknown.keys))
		s.affixes.HashAll(s.affixHashes, unknown.keys)
	}
}

// hashKeys is the second step, for a sentence that has been described.
func (s *scorer) hashKeys(sentence *sentence) {
	for _, l := range s.hashed {
		keys := l.keysOf(sentence)
		l.table.HashAll(keys, keys)
	}
	for _, l := range s.cached {
		l.recall(s.scores.Chosen(l.column), l.keysOf(sentence))
	}
}

// chooseBlocks is the third step.
func (s *scorer) chooseBlocks(length int) {
	for _, l := range s.hashed {
		l.table.FindAll(s.scores.Chosen(l.column), l.buffer[:length])
	}
	if len(s.affixBlocks) > 0 {
		s.affixes.FindAll(s.affixBlocks, s.affixHashes)
	}
}

// sum is the last step. By now the sentence has the parts of speech that the pass needs.
func (s *scorer) sum(sentence *sentence, unknown *unknownWords) {
	if l := s.tagPairs; l != nil {
		l.recall(s.scores.Chosen(l.column), l.keysOf(sentence))
	}
	s.scores.Sum()
	for _, w := range unknown.words {
		s.scores.Add(w.position, s.affixes, s.affixBlocks[w.firstKey:w.endKey])
	}
}

func (l *lookup) keysOf(s *sentence) []uint64 {
	if len(l.buffer) < len(s.words) {
		l.buffer = make([]uint64, 2*len(s.words))
	}
	keys := l.buffer[:len(s.words)]
	l.keys(keys, s)
	return keys
}

// recall finds each key's block, in the cache if it is there.
func (l *lookup) recall(chosen []crf.Block, keys []uint64) {
	const goldenRatio = 0x9E3779B97F4A7C15 // as a multiplier, it spreads regular keys evenly
	cache, chosen := l.cache[:], chosen[:len(keys)]
	for i, key := range keys {
		slot := &cache[key*goldenRatio>>(64-cacheBits)]
		if slot.key != key {
			slot.key, slot.block = key, l.table.Find(key)
		}
		chosen[i] = slot.block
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
