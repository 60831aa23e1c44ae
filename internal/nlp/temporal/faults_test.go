package temporal_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"twical/internal/input"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// The file's posts are invented. Each shows a kind of fault that was reported against another
// date parser. They run both without tags and through the shipped taggers.
func TestReportedFaults(t *testing.T) {
	data, err := os.ReadFile("testdata/reported-faults.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for line := range bytes.Lines(data) {
		var want struct {
			Kind  string
			Dates []post.Day
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		posts, problems := new(input.Decoder).Append(nil, line)
		if len(posts) != 1 {
			t.Fatalf("%s: %v", want.Kind, problems)
		}
		p := &posts[0]
		untagged := &doc.Doc{Post: p, Lang: p.Lang, Supported: true, Tokens: new(token.Tokenizer).Split(p.Text)}
		temporal.NewResolver(temporal.Options{}).Resolve(untagged)
		for _, d := range []*doc.Doc{untagged, tagger.TagDated(p)} {
			var got []post.Day
			for _, date := range d.Dates {
				got = append(got, date.Day)
			}
			if d.Supported && !slices.Equal(got, want.Dates) {
				t.Errorf("%s: %q with tags %v gives %v, want %v", want.Kind, p.Text, d.POS, got, want.Dates)
			}
		}
	}
}
