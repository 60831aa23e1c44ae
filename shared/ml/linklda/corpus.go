// Package linklda fits LinkLDA (Erosheva et al., PNAS 2004) by collapsed Gibbs sampling.
//
// Each document has one mixture of topics, and each topic has one distribution over words for
// every field. With a single field the model is plain LDA. A token of word w in document d takes
// topic k with probability proportional to
//
//	(n[d][k] + α) · (n[w][k] + β) / (n[k] + Vβ)
//
// where the counts leave the token out, n[d][k] covers all fields, and the others and the
// vocabulary size V are those of the token's field.
//
// A token costs time in proportion to the number of topics that its word has now, as in
// SparseLDA (Yao et al., KDD 2009). Work is shared among cores by a fixed grid (Yan et al., NIPS
// 2009), so the result depends on the seed and not on the number of cores.
package linklda

import (
	"errors"
	"fmt"
)

// The limits of a fit.
const (
	MaxTopics = 1 << 10
	// MaxCount bounds the tokens and seed counts of a field, and those of a document.
	// Counts are float32, which is exact up to here.
	MaxCount = 1 << 24
)

// Corpus is the data to fit. Documents, and the words of each field, are numbered from 0.
type Corpus struct {
	Docs   int
	Seeds  []Seed // of documents
	Fields []Field
}

// Field is one kind of token, with a vocabulary of its own.
type Field struct {
	Words  int
	Seeds  []Seed // of words
	Tokens []Token
}

// Token is one use of a word in a document.
type Token struct{ Doc, Word int32 }

// Seed is a prior: Count imagined tokens of a document or word that always have this topic.
type Seed struct{ Item, Topic, Count int32 }

// Config is the model's size and priors, and the seed of its random numbers.
type Config struct {
	Topics      int
	Alpha, Beta float64 // symmetric Dirichlet priors, for each topic and for each word
	Seed        uint64
	// Parts is the most cores that a sweep can use, from 4 to 32; 0 means 4. Like the seed, it
	// changes the draws. See PartsFor.
	Parts int
}

func validate(c Corpus, cfg Config) error {
	if cfg.Topics < 1 || cfg.Topics > MaxTopics {
		return fmt.Errorf("%d topics, want 1 to %d", cfg.Topics, MaxTopics)
	}
	if cfg.Parts < minParts || cfg.Parts > maxParts {
		return fmt.Errorf("%d parts, want %d to %d", cfg.Parts, minParts, maxParts)
	}
	if !(cfg.Alpha > 0 && cfg.Beta > 0) {
		return errors.New("the priors must be positive")
	}
	docSizes, err := seedSizes(c.Seeds, c.Docs, cfg.Topics)
	if err != nil {
		return err
	}
	for _, f := range c.Fields {
		wordSizes, err := seedSizes(f.Seeds, f.Words, cfg.Topics)
		if err != nil {
			return err
		}
		total := len(f.Tokens)
		for _, n := range wordSizes {
			total += n
		}
		for _, t := range f.Tokens {
			if !within(t.Doc, c.Docs) || !within(t.Word, f.Words) {
				return fmt.Errorf("token %v is outside the corpus", t)
			}
			docSizes[t.Doc]++
		}
		if total > MaxCount {
			return fmt.Errorf("a field has %d tokens, and the limit is %d", total, MaxCount)
		}
	}
	for _, n := range docSizes {
		if n > MaxCount {
			return fmt.Errorf("a document has %d tokens, and the limit is %d", n, MaxCount)
		}
	}
	return nil
}

// seedSizes checks seeds and returns the sum of their counts for each item.
func seedSizes(seeds []Seed, items, topics int) ([]int, error) {
	if items < 0 || items > MaxCount {
		return nil, fmt.Errorf("%d documents or words, want 0 to %d", items, MaxCount)
	}
	sizes := make([]int, items)
	for _, s := range seeds {
		if !within(s.Item, items) || !within(s.Topic, topics) || s.Count < 1 {
			return nil, fmt.Errorf("seed %v is outside the corpus", s)
		}
		sizes[s.Item] += int(s.Count)
	}
	return sizes, nil
}

func within(i int32, n int) bool { return i >= 0 && int(i) < n }
