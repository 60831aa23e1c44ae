package typing

import (
	"context"
	_ "embed"
	"fmt"
	"html"
	"path/filepath"
	"slices"
	"strings"

	"twical/internal/corpus"
	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/nlp"
	"twical/shared/calendar"
)

//go:embed entries.tsv
var labelledEntries string

// streams are the posts of the labelled entries. No weight or seed term was chosen on them.
var streams = []string{
	"semeval-2011-2016/201[1246].jsonl.gz", "crisislex-2012-2013/*.jsonl.gz", "public-figures-2014-2015/*.jsonl.gz",
}

// Entry is an aggregate event with its right label.
type Entry struct {
	eventtype.Event
	Label string
}

// ReadEntries gathers, as the paper does, the posts that name each labelled entity with its date.
// It leaves out test posts, and entries in which the tagger finds no post.
func ReadEntries(ctx context.Context, data string, tagger *nlp.Tagger) ([]Entry, error) {
	heldOut, err := corpus.ReadHeldOut(data)
	if err != nil {
		return nil, err
	}
	entries, index := parseEntries(labelledEntries)
	for _, pattern := range streams {
		paths, _ := filepath.Glob(filepath.Join(data, "streams", filepath.FromSlash(pattern)))
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s has no streams/%s", data, pattern)
		}
		for _, path := range paths {
			posts, err := corpus.ReadPosts(path)
			if err != nil {
				return nil, err
			}
			for _, e := range heldOut.Drop(posts) {
				e.Text = html.UnescapeString(e.Text)
				if r, ok := mention.FromDoc(tagger.TagDated(e.Post())); ok {
					addRecord(entries, index, &r)
				}
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Posts == 0 }), nil
}

type pair struct{ date, entityKey string }

func parseEntries(table string) (entries []Entry, index map[pair]int) {
	index = map[pair]int{}
	for line := range strings.Lines(table) {
		if columns := strings.Fields(line); columns[0] != "#" {
			index[pair{columns[0], columns[1]}] = len(entries)
			entries = append(entries, Entry{Label: columns[2]})
		}
	}
	return entries, index
}

func addRecord(entries []Entry, index map[pair]int, r *mention.Record) {
	for _, entity := range r.Entities {
		for _, date := range r.Dates {
			at, ok := index[pair{date.Day.String(), entity.Key}]
			if !ok {
				continue
			}
			e := &entries[at]
			if e.Posts++; e.Posts == 1 || strings.HasPrefix(e.Entity, "#") {
				e.Lang, e.Entity = r.Lang, entity.Text
			}
			e.Words = append(e.Words, r.Cues...)
			for _, phrase := range r.Phrases {
				i := slices.IndexFunc(e.Phrases, func(p calendar.PhraseCount) bool { return p.Phrase == phrase.Key })
				if i < 0 {
					i, e.Phrases = len(e.Phrases), append(e.Phrases, calendar.PhraseCount{Phrase: phrase.Key})
				}
				e.Phrases[i].Posts++
			}
		}
	}
}
