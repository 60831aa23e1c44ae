package temporal_test

import (
	"slices"
	"testing"

	"twical/internal/corpus"
	"twical/internal/lang"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// The files' posts are invented. Each shows a kind of fault that was reported against a date
// parser. They run both without tags and through the shipped taggers.
func TestReportedFaults(t *testing.T) {
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for _, file := range []string{"testdata/reported-faults.jsonl", "testdata/reported-faults-2.jsonl"} {
		examples, err := corpus.ReadPosts(file)
		if err != nil || len(examples) == 0 {
			t.Fatalf("%s has %d posts: %v", file, len(examples), err)
		}
		for _, want := range examples {
			p := want.Post()
			untagged := &doc.Doc{Post: p, Lang: p.Lang, Supported: true, Tokens: new(token.Tokenizer).Split(p.Text)}
			temporal.NewResolver(temporal.Options{}).Resolve(untagged)
			tagged := tagger.TagDated(p)
			if isRead := lang.Of(want.Lang) != nil; tagged.Lang != want.Lang || tagged.Supported != isRead {
				t.Errorf("%q is read as %s, supported: %v", p.Text, tagged.Lang, tagged.Supported)
			}
			for _, d := range []*doc.Doc{untagged, tagged} {
				var got []post.Day
				for _, date := range d.Dates {
					got = append(got, date.Day)
				}
				if !slices.Equal(got, want.Dates) {
					t.Errorf("%q with tags %v gives %v, want %v", p.Text, d.POS, got, want.Dates)
				}
			}
		}
	}
}
