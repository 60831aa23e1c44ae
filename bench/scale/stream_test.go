//go:build linux

package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/input"
	"twical/shared/post"
)

func TestEachPassHasNewIDsTimesAndRareNames(t *testing.T) {
	// Invented posts.
	rare := []post.Post{{User: "ann", Text: "Quillon opens #Marrowgate on Friday http://a.example/Path"}}
	common := slices.Repeat([]post.Post{{Text: "see you Friday"}}, rareBelow)
	s := newStream([][]post.Post{rare, common})
	part, path := stretch{0, 20 * len(s.posts), time.Minute}, filepath.Join(t.TempDir(), "posts.jsonl")
	if err := s.write(t.Context(), part, path); err != nil {
		t.Fatal(err)
	}
	ids, texts := map[string]bool{}, map[string]bool{}
	_, err := input.Each(t.Context(), []input.File{{Name: path}}, input.Options{Strict: true}, func(p *post.Post) error {
		if want := part.timeOf(len(ids)); !p.CreatedAt.Equal(want) {
			t.Errorf("post %d is dated %v, want %v", len(ids), p.CreatedAt, want)
		}
		ids[p.ID], texts[p.Text] = true, true
		return nil
	})
	const second = "Quillonco opens #Marrowgateco on Friday http://a.example/Path"
	if err != nil || len(ids) != part.To || len(texts) != 21 || !texts[second] {
		t.Errorf("got %v, %d ids and the texts %v", err, len(ids), texts)
	}

	var sizes []int
	err = eachBatch(path, 400, func(lines []byte, posts int) error {
		sizes = append(sizes, posts, strings.Count(string(lines), "\n"))
		return nil
	})
	if want := []int{400, 400, 400, 400, 220, 220}; err != nil || !slices.Equal(sizes, want) {
		t.Errorf("got batches of %v, %v; want %v", sizes, err, want)
	}
}
