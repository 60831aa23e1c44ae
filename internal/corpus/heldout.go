package corpus

import (
	_ "embed"
	"errors"
	"html"
	"io/fs"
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

// reservedIDs are the test posts, and others that are kept for later tests.
//
//go:embed reserved-ids.txt
var reservedIDs string

// ReadHeldOut is ReadReserved with the two public English test sets, which have no ids and so must be there.
func ReadHeldOut(data string) (*HeldOut, error) {
	h, err := ReadReserved(data)
	if err != nil {
		return nil, err
	}
	for _, path := range []string{"english/wnut16/dev", "english/twitter-supersense/ritter-eval.tsv"} {
		examples, err := ReadEntities(filepath.Join(data, path))
		if err != nil {
			return nil, err
		}
		h.Add(examples)
	}
	return h, nil
}

// ReadReserved holds out the built-in reserved ids and test sets and, where a data folder has them, those of its
// own reserved-ids.txt and the texts of its test posts.
func ReadReserved(data string) (*HeldOut, error) {
	h := &HeldOut{ids: map[string]bool{}, texts: map[uint64]bool{}}
	reserve := func(ids string) error {
		for id := range strings.FieldsSeq(ids) {
			h.ids[id] = true
		}
		return nil
	}
	_ = reserve(reservedIDs)
	if err := EachLine(filepath.Join(data, "reserved-ids.txt"), reserve); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	own, err := parseStandoff(append(detailTests(), blueskyTest...))
	if err != nil {
		return nil, err
	}
	for _, line := range own {
		h.ids[line.ID] = true
	}
	tests, _ := filepath.Glob(filepath.Join(data, "*", "*.test.jsonl"))
	for _, path := range tests {
		examples, err := ReadPosts(path)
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
