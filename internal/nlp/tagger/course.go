package tagger

import (
	"context"
	"math/rand/v2"

	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// course is the lessons of one pass turned into features, with the place of each feature's rows
// in a crf.Model.
type course struct {
	layout  *layout
	options Options
	lessons []Lesson
	// describe returns a lesson's facts, which are valid until the next call.
	describe func([]token.Token) *sentence
	rows     int32

	words   family
	affixes family
	tables  []family

	// numbers has, for each lesson and token, its number in words and then in each table.
	numbers [][]int32
	// unknown has the numbers in affixes of each lesson's unknown words, by position.
	unknown []map[int][]int32
}

// family is the features that become one table of blocks.
type family struct {
	window
	index    index
	firstRow int32
	size     int
	// shared has, for each member, the features that are summed into its block, placed relative to its token.
	shared [][]crf.Feature
}

func (f *family) own(n int32) crf.Feature {
	return crf.Feature{Row: f.firstRow + n*int32(f.rows), At: int32(f.first), Count: int32(f.rows)}
}

func (c *course) newFamily(w window, x index, known int) family {
	f := family{window: w, index: x, firstRow: c.rows, size: known + 1, shared: make([][]crf.Feature, known+1)}
	c.rows += int32(f.size * w.rows)
	return f
}

// share gives the n-th member of a family traits, whose rows it shares with all that have them.
func (c *course) share(f *family, n int, traits []string, rows map[string]int32) {
	for _, trait := range traits {
		if _, known := rows[trait]; !known {
			rows[trait] = c.rows
			c.rows += int32(f.rows)
		}
		f.shared[n] = append(f.shared[n], crf.Feature{Row: rows[trait], At: int32(f.first), Count: int32(f.rows)})
	}
}

// maxAffixes is the most affixes that a model keeps, by the number of different words that have them.
const maxAffixes = 16_000

// plan chooses the course's features from its lessons and a lexicon.
func (c *course) plan(lexicon *Lexicon) {
	keyCounts, affixCounts := c.countKeys()
	c.placeWords(lexicon, affixCounts)
	for k, counts := range keyCounts {
		var traits map[uint64][]string
		if c.layout == &spansLayout && k == wordPair {
			traits = lexicon.Pairs
		}
		c.placeTable(c.layout.templates[k], counts, traits)
	}
	c.number()
}

func (c *course) eachToken(visit func(lesson, t int, f *facts, keys *tokenKeys)) {
	var keys tokenKeys
	for n := range c.lessons {
		s := c.describe(c.lessons[n].Tokens)
		for t := range s.tokens() {
			c.layout.keys(&keys, s.around(t), uint64(s.style))
			visit(n, t, &s.tokens()[t], &keys)
		}
	}
}

// countKeys counts the tokens that have each template's keys, and the words that have each affix.
func (c *course) countKeys() (keyCounts []map[uint64]int, affixCounts map[uint64]int) {
	for range c.layout.templates {
		keyCounts = append(keyCounts, map[uint64]int{})
	}
	affixCounts, spelled := map[uint64]int{}, map[uint64]bool{}
	c.eachToken(func(n, t int, f *facts, keys *tokenKeys) {
		for k, counts := range keyCounts {
			counts[keys[k]]++
		}
		if !spelled[f.hash] {
			spelled[f.hash] = true
			for _, key := range c.options.Affixes.appendKeys(nil, spelling(&c.lessons[n].Tokens[t])) {
				affixCounts[key]++
			}
		}
	})
	return keyCounts, affixCounts
}

// number looks every token of the lessons up in the families.
func (c *course) number() {
	c.numbers, c.unknown = make([][]int32, len(c.lessons)), make([]map[int][]int32, len(c.lessons))
	c.eachToken(func(n, t int, f *facts, keys *tokenKeys) {
		tokens := c.lessons[n].Tokens
		if t == 0 {
			c.numbers[n], c.unknown[n] = make([]int32, 0, len(tokens)*(1+len(c.tables))), map[int][]int32{}
		}
		c.numbers[n] = append(c.numbers[n], f.word)
		for k := range c.tables {
			c.numbers[n] = append(c.numbers[n], int32(c.tables[k].index.find(keys[k])))
		}
		if f.word == 0 {
			c.unknown[n][t] = c.affixNumbers(spelling(&tokens[t]))
		}
	})
}

func itself(count int) int { return count }

func (c *course) placeWords(lexicon *Lexicon, affixCounts map[uint64]int) {
	x, kept := newIndex(mostFrequent(affixCounts, itself, 2, maxAffixes))
	c.affixes = c.newFamily(c.options.Affixes.window(c.layout.word), x, len(kept))
	c.words = c.newFamily(c.layout.word, lexicon.Index, len(lexicon.Words)-1)
	traitRows := map[string]int32{}
	for w := 1; w < len(lexicon.Words); w++ {
		c.share(&c.words, w, lexicon.Words[w].Traits, traitRows)
		for _, n := range c.affixNumbers(lexicon.Words[w].Spelling) {
			c.words.shared[w] = append(c.words.shared[w], c.affixes.own(n))
		}
	}
}

func (c *course) placeTable(t template, counts map[uint64]int, traits map[uint64][]string) {
	for key := range traits {
		counts[key] += 2 * c.options.MinCount // a key with traits has weights without being seen
	}
	x, kept := newIndex(mostFrequent(counts, itself, c.options.MinCount, t.limit))
	f := c.newFamily(t.window, x, len(kept))
	traitRows := map[string]int32{}
	for n, key := range kept {
		c.share(&f, n+1, traits[key], traitRows)
	}
	c.tables = append(c.tables, f)
}

func (c *course) affixNumbers(word string) []int32 {
	var numbers []int32
	for _, key := range c.options.Affixes.appendKeys(nil, word) {
		numbers = append(numbers, int32(c.affixes.index.find(key)))
	}
	return numbers
}

// train fits one CRF on the lessons for which label returns labels.
func (c *course) train(ctx context.Context, m *crf.Model, how crf.Training, label func(*Lesson) []uint8) error {
	var lessons []int
	var labellings [][]uint8
	for n := range c.lessons {
		if l := label(&c.lessons[n]); len(l) > 0 {
			lessons, labellings = append(lessons, n), append(labellings, l)
		}
	}
	return m.Train(ctx, len(lessons), func(i int, random *rand.Rand, s *crf.Sequence) {
		s.Labels, s.Weight = labellings[i], c.lessons[lessons[i]].Weight
		s.Features = c.appendFeatures(s.Features[:0], lessons[i], random)
	}, how)
}

func (c *course) appendFeatures(features []crf.Feature, lesson int, random *rand.Rand) []crf.Feature {
	for t := range c.lessons[lesson].Tokens {
		first := len(features)
		numbers := c.numbers[lesson][t*(1+len(c.tables)):]
		hidden := random.Float64() < c.options.Dropout
		add := func(f *family, n int32, lexical bool) {
			if n == 0 || !hidden || !lexical {
				features = append(features, f.own(n))
			}
			features = append(features, f.shared[n]...)
		}
		add(&c.words, numbers[0], true)
		if numbers[0] == 0 {
			for _, n := range c.unknown[lesson][t] {
				features = append(features, c.affixes.own(n))
			}
		}
		for k := range c.tables {
			if c.tables[k].size > 1 { // tagging passes over a table without keys
				add(&c.tables[k], numbers[1+k], c.layout.templates[k].lexical)
			}
		}
		for i := first; i < len(features); i++ {
			features[i].At += int32(t)
		}
	}
	return features
}
