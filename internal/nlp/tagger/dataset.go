package tagger

import (
	"context"
	"math/rand/v2"

	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// dataset is the examples of one pass turned into features, with the place of each feature's rows
// in a crf.Model.
type dataset struct {
	layout   *layout
	options  Options
	examples []Example
	// describe returns an example's facts, which are valid until the next call.
	describe func([]token.Token) *sentence
	rows     int32

	words   family
	affixes family
	tables  []family

	// numbers has, for each example and each of its tokens, the token's member number in words and then in each of
	// tables.
	numbers [][]int32
	// unknown has the numbers in affixes of each example's unknown words, by position.
	unknown []map[int][]int32
}

// family is the features of one template. Each key that is kept is a member, numbered from 1, and becomes one
// block of the template's table.
type family struct {
	window
	index    crf.Index
	firstRow int32
	size     int
	// shared has, for each member, the features that are summed into its block, placed relative to its token.
	shared [][]crf.Feature
}

func (f *family) own(n int32) crf.Feature {
	return crf.Feature{Row: f.firstRow + n*int32(f.rows), At: int32(f.first), Count: int32(f.rows)}
}

func (d *dataset) newFamily(w window, x crf.Index, known int) family {
	f := family{window: w, index: x, firstRow: d.rows, size: known + 1, shared: make([][]crf.Feature, known+1)}
	d.rows += int32(f.size * w.rows)
	return f
}

// share gives traits to the n-th member of a family. A trait, such as a word class, has one set of
// weights, which all the members that have it use and train together.
func (d *dataset) share(f *family, n int, traits []string, rows map[string]int32) {
	for _, trait := range traits {
		if _, known := rows[trait]; !known {
			rows[trait] = d.rows
			d.rows += int32(f.rows)
		}
		f.shared[n] = append(f.shared[n], crf.Feature{Row: rows[trait], At: int32(f.first), Count: int32(f.rows)})
	}
}

// maxAffixes is the most affixes that a model keeps. Those that occur in the most different words are kept.
const maxAffixes = 16_000

// plan chooses the dataset's features from its examples and a lexicon.
func (d *dataset) plan(lexicon *Lexicon) {
	keyCounts, affixCounts := d.countKeys()
	d.placeWords(lexicon, affixCounts)
	for k, counts := range keyCounts {
		t := d.layout.templates[k]
		var traits map[uint64][]string
		if d.layout == &spansLayout && k == wordPair {
			t.limit, traits = d.options.MaxPairs, lexicon.Pairs
		}
		if d.layout == &spansLayout && k >= firstRunTemplate && !d.options.CapitalRuns {
			t.limit = 0
		}
		d.placeTable(t, counts, traits)
	}
	d.number()
}

func (d *dataset) eachToken(visit func(example, t int, s *sentence, keys [][]uint64)) {
	for n := range d.examples {
		s := d.describe(d.examples[n].Tokens)
		keys := d.layout.keys(s)
		for t := range s.words {
			visit(n, t, s, keys)
		}
	}
}

// countKeys counts the tokens that have each template's keys, and the words that have each affix.
func (d *dataset) countKeys() (keyCounts []map[uint64]int, affixCounts map[uint64]int) {
	for range d.layout.templates {
		keyCounts = append(keyCounts, map[uint64]int{})
	}
	affixCounts, spelled := map[uint64]int{}, map[uint64]bool{}
	d.eachToken(func(n, t int, s *sentence, keys [][]uint64) {
		for k, counts := range keyCounts {
			counts[keys[k][t]]++
		}
		if !spelled[s.hashes[t]] {
			spelled[s.hashes[t]] = true
			for _, key := range d.options.Affixes.appendKeys(nil, spelling(&d.examples[n].Tokens[t])) {
				affixCounts[key]++
			}
		}
	})
	return keyCounts, affixCounts
}

// number looks every token of the examples up in the families.
func (d *dataset) number() {
	d.numbers, d.unknown = make([][]int32, len(d.examples)), make([]map[int][]int32, len(d.examples))
	d.eachToken(func(n, t int, s *sentence, keys [][]uint64) {
		tokens := d.examples[n].Tokens
		if t == 0 {
			d.numbers[n], d.unknown[n] = make([]int32, 0, len(tokens)*(1+len(d.tables))), map[int][]int32{}
		}
		d.numbers[n] = append(d.numbers[n], int32(s.words[t]))
		for k := range d.tables {
			d.numbers[n] = append(d.numbers[n], int32(d.tables[k].index.Find(keys[k][t])))
		}
		if s.words[t] == 0 {
			d.unknown[n][t] = d.affixNumbers(spelling(&tokens[t]))
		}
	})
}

func itself(count int) int { return count }

func (d *dataset) placeWords(lexicon *Lexicon, affixCounts map[uint64]int) {
	x, kept := crf.NewIndex(mostFrequent(affixCounts, itself, 2, maxAffixes))
	d.affixes = d.newFamily(d.options.Affixes.window(d.layout.word), x, len(kept))
	d.words = d.newFamily(d.layout.word, lexicon.Index, len(lexicon.Words)-1)
	traitRows := map[string]int32{}
	for w := 1; w < len(lexicon.Words); w++ {
		d.share(&d.words, w, lexicon.Words[w].Traits, traitRows)
		for _, n := range d.affixNumbers(lexicon.Words[w].Spelling) {
			d.words.shared[w] = append(d.words.shared[w], d.affixes.own(n))
		}
	}
}

func (d *dataset) placeTable(t template, counts map[uint64]int, traits map[uint64][]string) {
	for key := range traits {
		counts[key] += 2 * d.options.MinCount // keep a key that has traits even if no example has it
	}
	x, kept := crf.NewIndex(mostFrequent(counts, itself, d.options.MinCount, t.limit))
	f := d.newFamily(t.window, x, len(kept))
	traitRows := map[string]int32{}
	for n, key := range kept {
		d.share(&f, n+1, traits[key], traitRows)
	}
	d.tables = append(d.tables, f)
}

func (d *dataset) affixNumbers(word string) []int32 {
	var numbers []int32
	for _, key := range d.options.Affixes.appendKeys(nil, word) {
		numbers = append(numbers, int32(d.affixes.index.Find(key)))
	}
	return numbers
}

// train fits one CRF on the examples for which label returns labels.
func (d *dataset) train(ctx context.Context, m *crf.Model, how crf.Training, label func(*Example) []uint8) error {
	var examples []int
	var labellings [][]uint8
	for n := range d.examples {
		if e := label(&d.examples[n]); len(e) > 0 {
			examples, labellings = append(examples, n), append(labellings, e)
		}
	}
	return m.Train(ctx, len(examples), func(i int, random *rand.Rand, s *crf.Sequence) {
		s.Labels, s.Weight = labellings[i], d.examples[examples[i]].Weight
		s.Features = d.appendFeatures(s.Features[:0], examples[i], random)
	}, how)
}

func (d *dataset) appendFeatures(features []crf.Feature, example int, random *rand.Rand) []crf.Feature {
	for t := range d.examples[example].Tokens {
		first := len(features)
		numbers := d.numbers[example][t*(1+len(d.tables)):]
		hidden := random.Float64() < d.options.Dropout
		add := func(f *family, n int32, lexical bool) {
			if n == 0 || !hidden || !lexical {
				features = append(features, f.own(n))
			}
			features = append(features, f.shared[n]...)
		}
		add(&d.words, numbers[0], true)
		if numbers[0] == 0 {
			for _, n := range d.unknown[example][t] {
				features = append(features, d.affixes.own(n))
			}
		}
		for k := range d.tables {
			if d.tables[k].size > 1 { // tagging passes over a table without keys
				add(&d.tables[k], numbers[1+k], d.layout.templates[k].lexical)
			}
		}
		for i := first; i < len(features); i++ {
			features[i].At += int32(t)
		}
	}
	return features
}
