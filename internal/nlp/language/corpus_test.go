//go:build corpus

package language

import (
	"os"
	"path/filepath"
	"testing"

	"twical/internal/corpus"
	"twical/internal/nlp/token"
)

func TestRealPostsKeepTheirLanguageWithoutATag(t *testing.T) {
	for _, c := range []struct {
		files, lang string
		least       float64
	}{
		{"streams/sample-stream-2019/*.jsonl.gz", "en", 0.995},
		{"streams/semeval-2011-2016/2015.jsonl.gz", "en", 0.999},
		{"indic/messages/hi.jsonl.gz", "hi", 0.99},
		{"indic/messages/ta.jsonl.gz", "ta", 0.99},
		{"indic/messages/ml.jsonl.gz", "ml", 0.99},
	} {
		paths, _ := filepath.Glob(filepath.Join(os.Getenv("TWICAL_DATA"), c.files))
		var tokenizer token.Tokenizer
		var kept, all float64
		for _, path := range paths {
			posts, err := corpus.ReadPosts(path)
			if err != nil {
				t.Fatal(err)
			}
			all += float64(len(posts))
			for _, p := range posts {
				if lang, _ := Of("", tokenizer.Split(p.Text)); lang == c.lang {
					kept++
				}
			}
		}
		t.Logf("%s: %.2f%% of %.0f", c.files, 100*kept/all, all)
		if all == 0 || kept < c.least*all {
			t.Errorf("%s: %.0f of %.0f posts are read as %s", c.files, kept, all, c.lang)
		}
	}
}
