//go:build corpus

package temporal

import (
	"os"
	"path/filepath"
	"testing"

	"twical/internal/corpus"
	"twical/internal/lang"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// BenchmarkDates times the resolver on one core, over posts that are already split. Only "whole"
// does a peer's work, from text to dates, over the SemEval posts of 2015.
func BenchmarkDates(b *testing.B) {
	read := func(lang string, path ...string) (dated, undated []*doc.Doc) {
		examples, err := corpus.ReadPosts(filepath.Join(os.Getenv("TWICAL_DATA"), "streams", filepath.Join(path...)))
		if err != nil {
			b.Fatal(err)
		}
		r := NewResolver(Options{})
		for i := range examples {
			p := examples[i].Post()
			d := &doc.Doc{Post: p, Lang: lang, Tokens: new(token.Tokenizer).Split(p.Text)}
			if r.Resolve(d); len(d.Dates) > 0 {
				dated = append(dated, d)
			} else {
				undated = append(undated, d)
			}
		}
		return dated, undated
	}
	stage := func(name string, docs []*doc.Doc, run func(*doc.Doc)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				run(docs[i%len(docs)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "posts/s")
		})
	}
	// So few posts stay in the cache, as the tokens of one that has just been split do.
	const few = 500
	r := NewResolver(Options{})
	dated, undated := read("en", "semeval-2011-2016", "2015.jsonl.gz")
	stage("screen", undated[:few], func(d *doc.Doc) { r.MayHaveDate(d) })
	stage("undated", undated[:few], r.Resolve)
	stage("dated", dated[:few], r.Resolve)
	var tokenizer token.Tokenizer
	whole := doc.Doc{Lang: "en"}
	stage("whole", append(dated, undated...), func(d *doc.Doc) {
		whole.Post, whole.Tokens = d.Post, tokenizer.Split(d.Post.Text)
		r.Resolve(&whole)
	})
	dated, undated = read("ml", "malayalam-news-2014", "2014.jsonl.gz")
	stage("malayalam-undated", undated[:few], r.Resolve)
	stage("malayalam-dated", dated[:few], r.Resolve)
}

// BenchmarkCompile times what the first post in a language waits for.
func BenchmarkCompile(b *testing.B) {
	for _, g := range lang.All {
		b.Run(g.Tag, func(b *testing.B) {
			for b.Loop() {
				rule.Compile(g.Dates.Rules())
			}
		})
	}
}
