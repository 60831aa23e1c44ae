package tagger

import (
	"fmt"
	"math/bits"
	"sort"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
)

// caseCounts counts how words and pairs of words are written in mid-sentence, in the posts that
// capitalise some words there but not most. A word or pair that keeps its capitals is a name.
type caseCounts struct {
	words [][token.Mixed + 1]int
	pairs map[[2]int32]pairCount
}

type pairCount struct{ seen, raised int32 }

func newCaseCounts(words int) *caseCounts {
	return &caseCounts{make([][token.Mixed + 1]int, words), map[[2]int32]pairCount{}}
}

func (c *caseCounts) add(tokens []token.Token, words []int32) {
	var inner []int
	raised, opening := 0, uint8(afterStop)
	for i := range tokens {
		if tokens[i].Kind == token.Word && tokens[i].Case != token.Caseless && opening == afterWord {
			inner = append(inner, i)
			if tokens[i].Case > token.Lower && len(tokens[i].Norm) > 1 {
				raised++
			}
		}
		opening = openingAfter(&tokens[i], opening)
	}
	if raised == 0 || 2*raised > len(inner) {
		return
	}
	for _, i := range inner {
		c.words[words[i]][tokens[i].Case]++
		if before := &tokens[i-1]; before.Kind == token.Word && words[i-1] != 0 && words[i] != 0 {
			pair := [2]int32{words[i-1], words[i]}
			count := c.pairs[pair]
			count.seen++
			if before.Case > token.Lower && tokens[i].Case > token.Lower {
				count.raised++
			}
			c.pairs[pair] = count
		}
	}
}

func (c *caseCounts) raised(word int) int {
	return c.words[word][token.Title] + c.words[word][token.Upper] + c.words[word][token.Mixed]
}

// share is the part of a word's uses that have a capital, pulled toward a half while they are few.
func (c *caseCounts) share(word int) float64 {
	return (float64(c.raised(word)) + 0.25) / (float64(c.raised(word)+c.words[word][token.Lower]) + 0.5)
}

func (c *caseCounts) casing(word int) uint8 {
	if word == 0 || c.raised(word)+c.words[word][token.Lower] == 0 {
		return casingUnknown
	}
	return casingNever + uint8(sort.SearchFloat64s([]float64{0.04, 0.15, 0.4, 0.7, 0.9}, c.share(word)))
}

// describe returns a word's trait of case: its share of capitals in sixteenths, and whether it is
// mostly in all capitals, as an acronym is.
func (c *caseCounts) describe(word int) string {
	if c.casing(word) == casingUnknown {
		return "unknown"
	}
	return fmt.Sprint(int(c.share(word)*16), c.words[word][token.Upper] > c.words[word][token.Title])
}

// names returns the traits of the pairs that are often capitalised.
func (c *caseCounts) names(words []Word) map[uint64][]string {
	traits := map[uint64][]string{}
	for pair, count := range c.pairs {
		if count.raised < 2 || 3*count.raised < count.seen {
			continue
		}
		// loyalty is about log2 of a word's capitalised uses over the pair's. Near 0, the word is capitalised
		// mostly in this pair, which is then likely one name.
		loyalty := func(word int32) int { return min(bits.Len(uint(c.raised(int(word))/int(count.raised))), 7) }
		key := pairKey(xxh3.HashString(words[pair[0]].Spelling), xxh3.HashString(words[pair[1]].Spelling))
		traits[key] = []string{
			fmt.Sprint("name ", 4*count.raised/count.seen, min(bits.Len(uint(count.raised)), 6)),
			fmt.Sprint("loyalty ", loyalty(pair[0]), loyalty(pair[1])),
		}
	}
	return traits
}
