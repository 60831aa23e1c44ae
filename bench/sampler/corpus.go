//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"twical/internal/ml/ldatest"
	"twical/shared/ml/linklda"
)

const corpusFile = "corpus.txt"

// loadCorpus reads a text file or, given no path, generates a corpus from known topics. It numbers only the
// documents and words that occur, as the peers do, so that all have the same priors.
func loadCorpus(path string, tokens int) (linklda.Corpus, error) {
	var docs [][]string
	if path == "" {
		shape := ldatest.Shape{Docs: tokens / 100, Topics: 100, Fields: 1, Words: 50_000, Tokens: tokens, Shared: 0.3}
		docs = spell(ldatest.Plant(shape, 1))
	} else {
		text, err := os.ReadFile(path)
		if err != nil {
			return linklda.Corpus{}, err
		}
		for line := range strings.Lines(string(text)) {
			docs = append(docs, strings.Fields(line))
		}
	}

	c, ids := linklda.Corpus{Fields: make([]linklda.Field, 1)}, map[string]int32{}
	for _, words := range docs {
		for _, word := range words {
			if _, ok := ids[word]; !ok {
				ids[word] = int32(len(ids))
			}
			c.Fields[0].Tokens = append(c.Fields[0].Tokens, linklda.Token{Doc: int32(c.Docs), Word: ids[word]})
		}
		c.Docs += min(len(words), 1)
	}
	c.Fields[0].Words = len(ids)
	return c, nil
}

// spell returns each document's words, written as their numbers.
func spell(c linklda.Corpus) [][]string {
	docs := make([][]string, c.Docs)
	for _, t := range c.Fields[0].Tokens {
		docs[t.Doc] = append(docs[t.Doc], fmt.Sprint(t.Word))
	}
	return docs
}

// writeCorpus writes the corpus as MALLET reads it: a name, a label and the words on each line.
func writeCorpus(j job) error {
	var text []byte
	for doc, words := range spell(j.corpus) {
		text = fmt.Appendln(text, doc, "none", strings.Join(words, " "))
	}
	return os.WriteFile(filepath.Join(j.dir, corpusFile), text, 0o600)
}
