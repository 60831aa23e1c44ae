package linklda

import (
	"cmp"
	"slices"
)

// The bounds of the grid's side, which is the most cores that a sweep can use.
//
// Documents are dealt into rows of the grid and words into columns. The blocks of one diagonal
// share no document and no word, so they are sampled at once with only the topics' totals stale.
const minParts, maxParts = 4, 32

// PartsFor returns a Config.Parts that suits a corpus. A document is taken up once for each column
// of the grid, so the grid grows only while the blocks stay large enough to hide that cost.
func PartsFor(c Corpus) int {
	const minBlockTokens = 8000
	tokens := 0
	for _, f := range c.Fields {
		tokens += len(f.Tokens)
	}
	parts := minParts
	for next := 2 * parts; next <= maxParts && tokens >= next*next*minBlockTokens; next *= 2 {
		parts = next
	}
	return parts
}

// field holds a Field's tokens by block, and the counts of its words.
type field struct {
	blocks   [][]block // by row and column
	counts   wordCounts
	rowOf    []uint32  // where each word's row starts in counts
	totals   []float32 // n[k]
	priorSum float32   // Vβ
}

// block is the tokens of some documents with some words, sorted by document and then by word.
type block struct {
	visits []visit
	rows   []uint32 // of each token's word
	topics []uint16
}

// visit says that a block's tokens from the last visit's end up to this one's are of one document.
type visit struct{ doc, end int32 }

// deal gives each item a part, heaviest first, so that the parts weigh about the same.
// It also returns the items in that order.
func deal(sizes []int, parts int) (partOf []uint8, order []int32) {
	order = make([]int32, len(sizes))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(sizes[b]-sizes[a], int(a-b)) })
	partOf = make([]uint8, len(sizes))
	loads := make([]int, parts)
	for _, item := range order {
		lightest := slices.Index(loads, slices.Min(loads))
		partOf[item] = uint8(lightest)
		loads[lightest] += sizes[item]
	}
	return partOf, order
}

// newField lays a field out on the grid, with no counts yet.
func newField(f Field, docPart []uint8, cfg Config) *field {
	sizes := make([]int, f.Words)
	for _, t := range f.Tokens {
		sizes[t.Word]++
	}
	for _, s := range f.Seeds {
		sizes[s.Item]++
	}
	out := &field{
		rowOf:    make([]uint32, f.Words),
		totals:   make([]float32, cfg.Topics),
		priorSum: float32(float64(f.Words) * cfg.Beta),
	}
	// The rows of one part lie together, so that a block's counts stay in its core's cache.
	wordPart, order := deal(sizes, cfg.Parts)
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(wordPart[a], wordPart[b]) })
	cells := 0
	for _, word := range order {
		out.rowOf[word] = uint32(cells)
		cells += 1 + min(sizes[word], cfg.Topics)
	}
	out.counts = make(wordCounts, cells)

	keys := make([][]uint64, cfg.Parts*cfg.Parts)
	for _, t := range f.Tokens {
		in := &keys[int(docPart[t.Doc])*cfg.Parts+int(wordPart[t.Word])]
		*in = append(*in, uint64(t.Doc)<<32|uint64(out.rowOf[t.Word]))
	}
	out.blocks = make([][]block, cfg.Parts)
	for i, ofBlock := range keys {
		out.blocks[i/cfg.Parts] = append(out.blocks[i/cfg.Parts], newBlock(ofBlock))
	}
	return out
}

// newBlock makes a block from tokens packed as document<<32 | row.
func newBlock(keys []uint64) block {
	slices.Sort(keys)
	b := block{rows: make([]uint32, len(keys)), topics: make([]uint16, len(keys))}
	for i, key := range keys {
		b.rows[i] = uint32(key)
		if i+1 == len(keys) || keys[i+1]>>32 != key>>32 {
			b.visits = append(b.visits, visit{doc: int32(key >> 32), end: int32(i + 1)})
		}
	}
	return b
}

// eachToken calls fn for every token, in an order that depends only on the corpus.
func (f *field) eachToken(fn func(doc int32, row uint32, topic *uint16)) {
	for _, row := range f.blocks {
		for _, b := range row {
			next := int32(0)
			for _, v := range b.visits {
				for ; next < v.end; next++ {
					fn(v.doc, b.rows[next], &b.topics[next])
				}
			}
		}
	}
}
