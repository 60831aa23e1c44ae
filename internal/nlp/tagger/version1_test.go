package tagger

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// version1File is a model that the first release trained on invented posts.
func version1File() []byte {
	file := must(os.Open("testdata/version1.tagger.gz"))
	defer file.Close()
	return must(io.ReadAll(must(gzip.NewReader(file))))
}

// version1.tsv has invented texts, and what the first release found in them with that model.
func TestAVersion1FileTagsAsItDid(t *testing.T) {
	file := version1File()
	if err := Verify(file); err != nil {
		t.Fatal(err)
	}
	old := must(Parse(file))
	for _, m := range []*Model{old, must(Parse(must(old.MarshalBinary())))} {
		tagger := m.NewTagger()
		for line := range strings.Lines(string(must(os.ReadFile("testdata/version1.tsv")))) {
			text, want, _ := strings.Cut(line, "\t")
			d := doc.Doc{Tokens: new(token.Tokenizer).Split(text)}
			tagger.Tag(&d)
			_, margin := tagger.LikeliestEvent()
			if got := fmt.Sprintln(d.POS, d.Entities, d.Events, margin); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
	file[len(file)/2]++
	if Verify(file) == nil {
		t.Error("a damaged file of version 1 passed")
	}
}
