package corpus

import (
	"html"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"twical/internal/nlp/token"
)

// HeldOut knows the test posts, which no model may learn from. The same posts stand in other
// sets, tokenised otherwise or retweeted, so it matches texts by their letters alone.
type HeldOut struct {
	ids   map[string]bool
	texts map[uint64]bool
}

// ReadHeldOut reads the test sets and the reserved ids of a data folder.
func ReadHeldOut(data string) (*HeldOut, error) {
	h := &HeldOut{ids: map[string]bool{}, texts: map[uint64]bool{}}
	err := EachLine(filepath.Join(data, "reserved-ids.txt"), func(id string) error {
		h.ids[strings.TrimSpace(id)] = true
		return nil
	})
	if err != nil {
		return nil, err
	}
	delete(h.ids, "")
	bluesky, err := parseStandoff(blueskyTest)
	if err != nil {
		return nil, err
	}
	for _, line := range bluesky {
		h.ids[line.ID] = true
	}

	readers := map[string]func(string) ([]Example, error){
		filepath.Join(data, "english", "wnut16", "dev"):                         ReadEntities,
		filepath.Join(data, "english", "twitter-supersense", "ritter-eval.tsv"): ReadTweetPOS,
	}
	tests, _ := filepath.Glob(filepath.Join(data, "*", "*.test.jsonl"))
	for _, path := range tests {
		readers[path] = ReadPosts
	}
	for path, read := range readers {
		examples, err := read(path)
		if err != nil {
			return nil, err
		}
		h.Add(examples)
	}
	return h, nil
}

// Add holds out more posts, such as a development split.
func (h *HeldOut) Add(examples []Example) {
	for i := range examples {
		h.texts[TextKey(examples[i].Text)] = true
	}
}

// Holds reports whether a post is reserved or has the text of a test post.
func (h *HeldOut) Holds(id, text string) bool { return h.ids[id] || h.texts[TextKey(text)] }

// Drop removes the held-out posts from examples, and the copies of reserved posts among them.
func (h *HeldOut) Drop(examples []Example) []Example {
	for i := range examples {
		if h.ids[examples[i].ID] {
			h.Add(examples[i : i+1])
		}
	}
	return slices.DeleteFunc(examples, func(e Example) bool { return h.Holds(e.ID, e.Text) })
}

// TextKey is the same for texts that differ only in spacing, case, punctuation, links, mentions
// or a retweet's "RT".
func TextKey(text string) uint64 {
	var tokenizer token.Tokenizer
	var letters strings.Builder
	for _, t := range tokenizer.Split(html.UnescapeString(text)) {
		if t.Kind == token.URL || t.Kind == token.Mention || t.Norm == "rt" {
			continue
		}
		for _, r := range t.Norm {
			if unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) {
				letters.WriteRune(r)
			}
		}
	}
	return xxh3.HashString(letters.String())
}

// Distinct removes the examples that have the TextKey of an earlier one.
func Distinct(examples []Example) []Example {
	seen := map[uint64]bool{}
	return slices.DeleteFunc(examples, func(e Example) bool {
		key := TextKey(e.Text)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
