package tagger

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/ml/wordclass"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// Lexicon is what unlabelled posts say of a language's words.
type Lexicon struct {
	// Words are the vocabulary, the most frequent first. Word 0 stands for every unknown one.
	Words []Word
	// Index finds a word's number from the hash of its spelling.
	Index []byte
	// Pairs has the traits of two words that are often written as a name, by their pairKey.
	Pairs map[uint64][]string
}

// Word is one word of a Lexicon.
type Word struct {
	Spelling string
	Usage    [usageBytes]byte
	// Traits are features of the word in any context. A caller may add more, from a dictionary.
	Traits []string
}

// LexiconOptions sizes a Lexicon.
type LexiconOptions struct {
	MaxWords, MinCount int
	// FrequentWords is how many of the commonest words stand for themselves in the features of their neighbours. A
	// rarer word is represented by its class.
	FrequentWords int
	// Words are clustered several times, from coarse to fine. Classes has the number of classes in each
	// clustering.
	Classes []int
	Seed    uint64
}

// NewLexicon learns from texts a vocabulary, word classes, and how often each word is capitalised.
func NewLexicon(texts []string, o LexiconOptions) *Lexicon {
	lexicon, counts := newVocabulary(texts, o)
	var tokenizer token.Tokenizer
	cases := newCaseCounts(len(lexicon.Words))
	sequences := make([][]int32, len(texts))
	for n, text := range texts {
		tokens := tokenizer.Split(text)
		sequences[n] = make([]int32, len(tokens))
		for i := range tokens {
			sequences[n][i] = int32(crf.Index(lexicon.Index).Find(xxh3.HashString(spelling(&tokens[i]))))
		}
		cases.add(tokens, sequences[n])
	}
	lexicon.Pairs = cases.names(lexicon.Words)

	usages := make([]usage, len(lexicon.Words))
	asContext := make([]int32, len(usages))
	for w := range usages {
		usages[w].casing = cases.casing(w)
		asContext[w] = int32(w + 1)
		if w > o.FrequentWords {
			asContext[w] = int32(o.FrequentWords+2) + int32(usages[w].casing)
		}
		frequency := strconv.Itoa(bits.Len(uint(counts[w])) / 2)
		lexicon.Words[w].Traits = []string{"case " + cases.describe(w), "case and frequency " + strconv.Itoa(int(usages[w].casing)) + frequency}
	}
	vectors := wordclass.Embed(sequences, asContext, o.Seed)
	for grouping, classes := range o.Classes {
		for w, class := range vectors.Cluster(classes, o.Seed+uint64(grouping)) {
			lexicon.Words[w].Traits = append(lexicon.Words[w].Traits, "class "+strconv.Itoa(grouping)+" "+strconv.Itoa(int(class)))
			usages[w].role = uint16(o.FrequentWords + 1 + int(class))
			if classes < 256 {
				usages[w].class = uint8(class + 1)
			}
		}
	}
	for w := 1; w < len(usages); w++ {
		if w <= o.FrequentWords {
			usages[w].role = uint16(w)
		}
		usages[w].append(lexicon.Words[w].Usage[:0])
	}
	lexicon.Words[0].Traits = nil
	return lexicon
}

// newVocabulary returns a lexicon with only spellings, and how often each was seen.
func newVocabulary(texts []string, o LexiconOptions) (*Lexicon, []int) {
	type seen struct {
		spelling string
		count    int
	}
	all := map[uint64]*seen{}
	var tokenizer token.Tokenizer
	for _, text := range texts {
		tokens := tokenizer.Split(text)
		for i := range tokens {
			word := spelling(&tokens[i])
			hash := xxh3.HashString(word)
			if all[hash] == nil {
				all[hash] = &seen{spelling: strings.Clone(word)}
			}
			all[hash].count++
		}
	}
	vocabulary, hashes := crf.NewIndex(mostFrequent(all, func(s *seen) int { return s.count }, o.MinCount, o.MaxWords))
	lexicon, counts := &Lexicon{Words: []Word{{}}, Index: vocabulary}, []int{0}
	for _, hash := range hashes {
		lexicon.Words, counts = append(lexicon.Words, Word{Spelling: all[hash].spelling}), append(counts, all[hash].count)
	}
	return lexicon, counts
}

// mostFrequent returns up to limit keys that were seen at least minCount times, in a fixed order.
func mostFrequent[V any](seen map[uint64]V, count func(V) int, minCount, limit int) []uint64 {
	counts := map[uint64]int{}
	for key, v := range seen {
		if n := count(v); n >= minCount {
			counts[key] = n
		}
	}
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b uint64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return keys[:min(len(keys), limit)]
}

// newModel returns a model that knows the lexicon's words and has no weights yet.
func (l *Lexicon) newModel(affixes Affixes) *Model {
	m := &Model{header: header{Affixes: affixes}, vocabulary: l.Index}
	for _, word := range l.Words {
		m.usages = append(m.usages, word.Usage[:]...)
	}
	return m
}
