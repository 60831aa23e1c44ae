//go:build corpus

package indic

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twical/internal/accuracy"
	"twical/internal/corpus"
	"twical/internal/nlp"
	"twical/shared/post"
)

var data = os.Getenv("TWICAL_DATA")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestNoTestOrReservedMessageIsLearntFrom(t *testing.T) {
	reserved := map[string]bool{}
	for id := range strings.FieldsSeq(string(must(os.ReadFile(filepath.Join(data, "reserved-ids.txt"))))) {
		reserved[id] = true
	}
	for _, lang := range Languages {
		kept := map[uint64]bool{}
		for _, e := range must(corpus.ReadPosts(filepath.Join(data, "model-labelled", lang+".test.jsonl"))) {
			kept[corpus.TextKey(e.Text)] = true
		}
		for _, e := range must(corpus.ReadPosts(filepath.Join(data, "indic", "messages", lang+".jsonl.gz"))) {
			if reserved[e.ID] {
				kept[corpus.TextKey(e.Text)] = true
			}
		}
		in := must(ReadInput(data, lang, must(corpus.ReadHeldOut(data))))
		for _, e := range slices.Concat(in.Unlabelled, in.Examples(Messages, MoreMessages, Taught, PartsOfSpeech, Names)) {
			if reserved[e.ID] || kept[corpus.TextKey(e.Text)] {
				t.Errorf("%s: held-out post %q is in the input", lang, e.ID)
			}
		}
		// So no label is of a held-out post, and none has lost its message.
		if lines, used := bytes.Count(must(labels.ReadFile("labels/"+lang+".jsonl")), []byte("\n")), len(in.Examples(MoreMessages)); used != lines {
			t.Errorf("%s: %d of %d labels have a message", lang, used, lines)
		}
		if taught := len(in.Examples(Taught)); taught < 1000 {
			t.Errorf("%s: only %d of the teacher's labels fit their messages", lang, taught)
		}
	}
}

func TestTheShippedModelsAreAccurate(t *testing.T) {
	for lang, floors := range map[string]struct{ detection, events, entities, pos float64 }{
		"hi": {0.88, 0.68, 0.875, 0.87},
		"ta": {0.92, 0.78, 0.83, 0.77},
		"ml": {0.94, 0.74, 0.78, 0.745},
	} {
		s := must(accuracy.Indic(data, lang, nlp.Shipped()))
		if s.Detection.Accuracy() < floors.detection || s.Events.F1() < floors.events || s.Entities.F1() < floors.entities || s.POS.F1() < floors.pos {
			t.Errorf("%s: detection %.3f, event phrases %.3f, entities %.3f, parts of speech %.3f; want at least %v",
				lang, s.Detection.Accuracy(), s.Events.F1(), s.Entities.F1(), s.POS.F1(), floors)
		}
	}
}

// BenchmarkTag times every stage on one core, over each language's messages.
func BenchmarkTag(b *testing.B) {
	for _, lang := range Languages {
		var posts []*post.Post
		for _, e := range must(corpus.ReadPosts(filepath.Join(data, "indic", "messages", lang+".jsonl.gz"))) {
			e.CreatedAt = e.CreatedAt.AddDate(2019, 0, 0)
			posts = append(posts, e.Post())
		}
		tagger := nlp.Shipped().NewTagger(nlp.Options{})
		b.Run(lang, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				tagger.Tag(posts[i%len(posts)])
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "posts/s")
		})
	}
}
