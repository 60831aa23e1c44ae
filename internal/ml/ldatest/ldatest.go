// Package ldatest makes corpora with planted topics and scores assignments, for the tests and
// benchmarks of topic samplers.
package ldatest

import (
	"math"
	"math/rand/v2"

	"twical/shared/ml/linklda"
)

// Shape is the size of a planted corpus.
type Shape struct {
	Docs, Topics, Fields int
	Words, Tokens        int // of each field
	// Shared is the share of tokens that come from one distribution common to all topics.
	Shared float64
}

// Plant draws a corpus. Documents' sizes and words' frequencies follow Zipf's law, a document
// mixes a few topics, and but for the shared tokens, word w belongs to topic w mod Topics.
func Plant(shape Shape, seed uint64) linklda.Corpus {
	r := rand.New(rand.NewPCG(seed, 0))
	zipf := func(offset float64, n int) *rand.Zipf { return rand.NewZipf(r, 1.01, offset, uint64(n-1)) }
	const topicsPerDoc = 5
	mixtures := make([][topicsPerDoc]int, shape.Docs)
	for d := range mixtures {
		for i := range topicsPerDoc {
			mixtures[d][i] = r.IntN(shape.Topics)
		}
	}
	docs, ranks := zipf(10, shape.Docs), zipf(1, topicsPerDoc)
	own, shared := zipf(2, shape.Words/shape.Topics), zipf(10, shape.Words)

	c := linklda.Corpus{Docs: shape.Docs}
	for range shape.Fields {
		tokens := make([]linklda.Token, shape.Tokens)
		for i := range tokens {
			doc := docs.Uint64()
			word := int(own.Uint64())*shape.Topics + mixtures[doc][ranks.Uint64()]
			if r.Float64() < shape.Shared {
				word = int(shared.Uint64())
			}
			tokens[i] = linklda.Token{Doc: int32(doc), Word: int32(word)}
		}
		c.Fields = append(c.Fields, linklda.Field{Words: shape.Words, Tokens: tokens})
	}
	return c
}

// logDirichlet returns the log probability of one sequence of draws with these counts, from a
// distribution that is drawn from a symmetric Dirichlet prior. Summed over the documents' topics
// and the topics' words, it is the log likelihood of a sampler's state.
func logDirichlet(counts []float64, prior float64) float64 {
	lgamma := func(x float64) float64 { y, _ := math.Lgamma(x); return y }
	var sum, total float64
	for _, n := range counts {
		if n > 0 {
			sum += lgamma(n+prior) - lgamma(prior)
			total += n
		}
	}
	priorSum := prior * float64(len(counts))
	return sum + lgamma(priorSum) - lgamma(total+priorSum)
}

// Counts is a sampler's state as dense tables.
type Counts struct {
	Docs  [][]float64   // documents × topics
	Words [][][]float64 // fields × topics × words
}

// NewCounts returns tables of zeros for a corpus.
func NewCounts(c linklda.Corpus, topics int) Counts {
	table := func(rows, columns int) [][]float64 {
		t := make([][]float64, rows)
		for i := range t {
			t[i] = make([]float64, columns)
		}
		return t
	}
	counts := Counts{Docs: table(c.Docs, topics)}
	for _, f := range c.Fields {
		counts.Words = append(counts.Words, table(topics, f.Words))
	}
	return counts
}

// CountsOf copies a sampler's counts.
func CountsOf(s *linklda.Sampler, c linklda.Corpus, topics int) Counts {
	counts := NewCounts(c, topics)
	for d := range c.Docs {
		for _, n := range s.DocCounts(nil, d) {
			counts.Docs[d][n.Topic] = float64(n.N)
		}
	}
	for i, f := range c.Fields {
		for w := range f.Words {
			for _, n := range s.WordCounts(nil, i, w) {
				counts.Words[i][n.Topic][w] = float64(n.N)
			}
		}
	}
	return counts
}

// Add counts a token n times under a topic.
func (c Counts) Add(field int, t linklda.Token, topic int, n float64) {
	c.Docs[t.Doc][topic] += n
	c.Words[field][topic][t.Word] += n
}

// LogLikelihood returns the log of the joint probability of the words and their topics.
func (c Counts) LogLikelihood(cfg linklda.Config) (sum float64) {
	for _, doc := range c.Docs {
		sum += logDirichlet(doc, cfg.Alpha)
	}
	for _, field := range c.Words {
		for _, topic := range field {
			sum += logDirichlet(topic, cfg.Beta)
		}
	}
	return sum
}
