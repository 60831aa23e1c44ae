//go:build corpus

package nlp_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/post"
)

// BenchmarkStages times the stages on one core, over the SemEval posts of 2015.
func BenchmarkStages(b *testing.B) {
	examples, err := corpus.ReadPosts(filepath.Join(os.Getenv("TWICAL_DATA"), "streams", "semeval-2011-2016", "2015.jsonl.gz"))
	if err != nil {
		b.Fatal(err)
	}
	posts := make([]*post.Post, len(examples))
	for i := range examples {
		posts[i] = examples[i].Post()
	}
	stage := func(name string, run func(*post.Post)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				run(posts[i%len(posts)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "posts/s")
		})
	}
	var tokenizer token.Tokenizer
	var d doc.Doc
	crfs, all := nlp.Shipped().Language("en").Taggers.NewTagger(), nlp.Shipped().NewTagger(nlp.Options{})
	stage("tokens", func(p *post.Post) { tokenizer.Split(p.Text) })
	stage("taggers", func(p *post.Post) {
		d.Tokens = tokenizer.Split(p.Text)
		crfs.Tag(&d)
	})
	b.Run("all", func(b *testing.B) {
		for b.Loop() {
			all.TagAll(slices.Values(posts), func(*doc.Doc) {})
		}
		b.ReportMetric(float64(b.N*len(posts))/b.Elapsed().Seconds(), "posts/s")
	})
}
