//go:build corpus

package types

import (
	"os"
	"testing"

	"twical/internal/corpus"
)

func TestNoTestPostReachesTheFit(t *testing.T) {
	data := os.Getenv("TWICAL_DATA")
	heldOut, err := corpus.ReadHeldOut(data)
	if err != nil {
		t.Fatal(err)
	}
	posts, err := readPosts(data, heldOut)
	if err != nil {
		t.Fatal(err)
	}
	for i, ofSource := range posts {
		for _, e := range ofSource {
			if heldOut.Holds(e.ID, e.Text) {
				t.Fatalf("post %s of %s is held out", e.ID, sources[i].name)
			}
		}
	}
}
