// Command teacher writes the examples that teach.py learns from and the posts that it labels.
//
//	go run ./tools/teacher DATA [english|indic] > examples.jsonl
package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"twical/internal/corpus"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/internal/recipe/english"
)

// row is a line of teach.py's input. One without layers is a post to label.
type row struct {
	ID     string              `json:"id"`
	Words  []string            `json:"words"`
	Layers map[string][]string `json:"layers,omitempty"`
	// Passes is how often the teacher sees the row, on average. With none, it is scored on it.
	Passes float64 `json:"passes"`
	Set    string  `json:"set,omitempty"`
}

var passes = map[string]float64{
	english.StreamPosts: 5, english.WNUT16: 2.5, english.RitterEvents: 1.5, english.WNUT17: 0.7,
	english.RecentPosts: 5, english.RitterPOS: 5, english.WebTreebank: 0.2,
}

// shares is each corpus's part of the posts to label, by how varied its names and wording are.
var shares = map[string]float64{
	"semeval-2011-2016": 30, "sentiment140-2009": 30, "public-figures-2014-2015": 16, "congress-2020": 5,
	"crisislex-2012-2013": 5, "sample-stream-2019": 4, "congress-2022": 3, "health-news-2011-2015": 3,
	"stocknet-2014-2016": 3, "airlines-2015": 1, "bluesky-firehose-2025": 30, "mastodon-public-2023": 1,
	"congress-spring-2020": 3,
}

const postsToLabel = 250_000

func main() {
	read := englishRows
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[1] == "indic":
		read = indicRows
	case len(args) != 1 && (len(args) != 2 || args[1] != "english"):
		log.Fatal("usage: teacher DATA [english|indic]")
	}
	if err := export(os.Args[1], read); err != nil {
		log.Fatal(err)
	}
}

func export(data string, read func(string, *corpus.HeldOut) ([]row, error)) error {
	heldOut, err := corpus.ReadHeldOut(data)
	if err != nil {
		return err
	}
	rows, err := read(data, heldOut)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	for _, l := range rows {
		if err := json.NewEncoder(out).Encode(l); err != nil {
			return fmt.Errorf("writing rows: %w", err)
		}
	}
	return out.Flush()
}

func englishRows(data string, heldOut *corpus.HeldOut) ([]row, error) {
	sets, err := english.ReadSets(data, heldOut)
	if err != nil {
		return nil, err
	}
	english.HoldOutDevelopment(sets, heldOut)
	var rows []row
	for _, set := range sets {
		for _, e := range set.Examples {
			l := newRow(e)
			l.Set = set.Name
			if !set.Development {
				l.Passes = passes[set.Name]
			}
			rows = append(rows, l)
		}
		heldOut.Add(set.Examples)
	}
	posts, err := corpus.ReadStreams(data, "en", heldOut)
	if err != nil {
		return nil, err
	}
	for _, e := range pick(posts, shares) {
		rows = append(rows, newRow(e))
	}
	return rows, nil
}

// pick orders distinct posts so that any first part of them has each corpus in its share.
func pick(posts []corpus.Example, shares map[string]float64) []corpus.Example {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(posts), func(i, j int) { posts[i], posts[j] = posts[j], posts[i] })
	seen, taken, turn := map[uint64]bool{}, map[string]float64{}, map[string]float64{}
	posts = slices.DeleteFunc(posts, func(e corpus.Example) bool {
		key := corpus.TextKey(e.Text)
		if seen[key] || shares[e.Source] == 0 {
			return true
		}
		seen[key] = true
		taken[e.Source]++
		turn[e.ID] = taken[e.Source] / shares[e.Source]
		return false
	})
	slices.SortStableFunc(posts, func(a, b corpus.Example) int { return cmp.Compare(turn[a.ID], turn[b.ID]) })
	return posts[:min(len(posts), postsToLabel)]
}

func newRow(e corpus.Example) row {
	l := row{ID: e.ID, Layers: map[string][]string{}}
	var tokenizer token.Tokenizer
	tokens := e.Tokens(&tokenizer)
	for _, t := range tokens {
		switch t.Kind {
		case token.URL: // these would be a third of the teacher's work, and tell it nothing
			l.Words = append(l.Words, "http")
		case token.Mention:
			l.Words = append(l.Words, "@user")
		default:
			l.Words = append(l.Words, e.Text[t.Start:t.End])
		}
	}
	if e.POS != nil {
		l.Layers["pos"] = e.POS
	}
	if e.Entities != nil {
		l.Layers["entities"] = bio(corpus.Spans(e.Entities, tokens), len(tokens))
	}
	if e.Events != nil {
		l.Layers["events"] = bio(corpus.Spans(e.Events, tokens), len(tokens))
	}
	return l
}

func bio(spans []doc.Span, length int) []string {
	tags := slices.Repeat([]string{"O"}, length)
	for _, s := range spans {
		tags[s.First] = "B"
		for i := s.First + 1; i < s.End; i++ {
			tags[i] = "I"
		}
	}
	return tags
}
