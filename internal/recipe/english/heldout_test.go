//go:build corpus

package english

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/internal/corpus"
)

// The test compares texts in its own plain way, so that a fault in corpus.TextKey cannot hide a leak.
func TestNoTestPostReachesTraining(t *testing.T) {
	data := os.Getenv("TWICAL_DATA")
	plain := strings.NewReplacer(" ", "", "&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`).Replace
	forbidden := map[string]bool{}
	var own []corpus.Example
	for path, read := range map[string]func(string) ([]corpus.Example, error){
		"model-labelled/en-stream.test.jsonl":        corpus.ReadPosts,
		"english/wnut16/dev":                         corpus.ReadEntities,
		"english/twitter-supersense/ritter-eval.tsv": corpus.ReadTweetPOS,
	} {
		examples, err := read(filepath.Join(data, path))
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range examples {
			forbidden[plain(e.Text)] = true
		}
		own = append(own, examples...)
	}
	bluesky, err := corpus.ReadBlueskyTest(data)
	if err != nil || len(bluesky) != 300 {
		t.Fatalf("read %d Bluesky test posts: %v", len(bluesky), err)
	}
	for _, e := range bluesky {
		forbidden[plain(e.Text)] = true
	}
	ids, err := os.ReadFile(filepath.Join(data, "reserved-ids.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for id := range strings.FieldsSeq(string(ids)) {
		forbidden["id "+id] = true
	}

	heldOut, err := corpus.ReadHeldOut(data)
	if err != nil {
		t.Fatal(err)
	}
	in, err := ReadInput(data, heldOut, own)
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range append(in.Sets, Set{Name: "streams", Examples: in.Streams}) {
		if len(set.Examples) == 0 {
			t.Errorf("%s is empty", set.Name)
		}
		for _, e := range set.Examples {
			if forbidden[plain(e.Text)] || forbidden["id "+e.ID] {
				t.Errorf("%s holds test post %s", set.Name, e.ID)
			}
		}
	}
}
