//go:build corpus

package typing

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
	for _, s := range Sources {
		posts, err := s.read(data, heldOut)
		if err != nil || len(posts) == 0 {
			t.Fatalf("%s has %d posts: %v", s.Name, len(posts), err)
		}
		for _, e := range posts {
			if heldOut.Holds(e.ID, e.Text) {
				t.Fatalf("post %s of %s is held out", e.ID, s.Name)
			}
		}
	}
}
