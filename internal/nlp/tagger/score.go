package tagger

import (
	"slices"

	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// scorer sums the rows of one pass for a sentence, reusing its memory.
//
// Most of that time would be spent waiting for memory. So it works in three steps, each of which
// prefetches what the next one reads, and a Tagger does other work between them.
type scorer struct {
	*pass
	wordBlocks  crf.Blocks
	affixWindow window
	affixes     lookup
	lookups     []lookup // of the tables that have keys

	keys []tokenKeys
}

// lookup finds the blocks of many keys in one table.
type lookup struct {
	template        int
	index           index
	buckets, blocks crf.Blocks
	// For each key: its bucket, the bits that tell it from others there, and its block.
	places, marks, numbers []uint32
}

func newLookup(t table, blockSize int) lookup {
	return lookup{index: t.index, buckets: crf.NewBlocks(t.index, bucketBytes), blocks: crf.NewBlocks(t.blocks, blockSize)}
}

func newScorer(p *pass, affixes Affixes) scorer {
	s := scorer{pass: p, wordBlocks: crf.NewBlocks(p.words, p.layout.word.rows*p.width), affixWindow: affixes.window(p.layout.word)}
	s.affixes = newLookup(p.affixes, s.affixWindow.rows*p.width)
	for k, t := range p.layout.templates {
		if size := t.rows * p.width; len(p.tables[k].blocks) > size {
			l := newLookup(p.tables[k], size)
			l.template = k
			s.lookups = append(s.lookups, l)
		}
	}
	return s
}

// placeKeys is the first step: it finds the bucket of every key.
func (s *scorer) placeKeys(sentence *sentence, unknown *unknownWords) {
	s.keys = resized(s.keys, len(sentence.words))
	s.layout.keys(s.keys, sentence)
	for k := range s.lookups {
		if l := &s.lookups[k]; !s.layout.usesTags(l.template) {
			l.placeColumn(s.keys)
		}
	}
	s.affixes.place(unknown.keys)
}

// findBlocks is the second step: it reads the buckets.
func (s *scorer) findBlocks() {
	for k := range s.lookups {
		if l := &s.lookups[k]; !s.layout.usesTags(l.template) {
			l.findBlocks()
		}
	}
	s.affixes.findBlocks()
}

// addBlocks is the last step. By now the sentence has the parts of speech that the pass needs.
func (s *scorer) addBlocks(scores *crf.Scores, sentence *sentence, unknown *unknownWords) {
	scores.Reset(len(sentence.words), s.width)
	scores.AddEach(s.layout.word.first, &s.wordBlocks, sentence.words)
	for k := range s.lookups {
		l := &s.lookups[k]
		if s.layout.usesTags(l.template) {
			setTagPairKeys(s.keys, sentence)
			l.placeColumn(s.keys)
			l.findBlocks()
		}
		scores.AddEach(s.layout.templates[l.template].first, &l.blocks, l.numbers)
	}
	for _, w := range unknown.words {
		scores.AddAll(w.position+s.affixWindow.first, &s.affixes.blocks, s.affixes.numbers[w.firstKey:w.endKey])
	}
}

func (l *lookup) resize(length int) (places, marks []uint32) {
	if cap(l.places) < length {
		l.places, l.marks, l.numbers = make([]uint32, 2*length), make([]uint32, 2*length), make([]uint32, 2*length)
	}
	l.places, l.marks, l.numbers = l.places[:length], l.marks[:length], l.numbers[:length]
	return l.places[:length], l.marks[:length]
}

func (l *lookup) place(keys []uint64) {
	x := l.index
	places, marks := l.resize(len(keys))
	for i, key := range keys {
		places[i], marks[i] = x.place(key)
	}
	l.buckets.Prefetch(places)
}

// placeColumn is place for the keys of the lookup's own template.
func (l *lookup) placeColumn(keys []tokenKeys) {
	x, template := l.index, l.template
	places, marks := l.resize(len(keys))
	for i := range keys {
		places[i], marks[i] = x.place(keys[i][template])
	}
	l.buckets.Prefetch(places)
}

func (l *lookup) findBlocks() {
	x, marks, numbers := l.index, l.marks[:len(l.places)], l.numbers[:len(l.places)]
	for i, bucket := range l.places {
		numbers[i] = x.numberAt(bucket, marks[i])
	}
	l.blocks.Prefetch(numbers)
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
