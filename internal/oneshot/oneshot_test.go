package oneshot

import (
	"fmt"
	"testing"

	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/internal/rank"
	"twical/shared/post"
)

func TestDuplicatesCountOnceAndDeletesLeaveTheEvidence(t *testing.T) {
	invented := func(id string) post.Post {
		return post.Post{ID: id, URL: "https://example.com/" + id, Text: id + " [Blue Atlas] {tomorrow|r1}"}
	}
	b := New()
	for _, posts := range [][]post.Post{
		{{ID: "early", Deleted: true}, invented("kept"), invented("late"), invented("kept")},
		{invented("early"), invented("late"), {ID: "undated", Text: "[Blue Atlas]"}},
		{{ID: "late", Deleted: true}, {ID: "kept", Source: post.SourceBluesky, Deleted: true}},
	} {
		b.Count(NewBatch(posts, func(p *post.Post) *doc.Doc { return mentiontest.Doc(*p) }))
	}
	details := b.Rank(b.Days(), rank.Options{})
	if len(details) != 1 || details[0].Posts != 3 || len(details[0].Evidence) != 1 {
		t.Fatalf("entries are %+v", details)
	}
	e := details[0].Evidence[0]
	if got := fmt.Sprint(e.ID, "|", e.Text, "|", e.URL); got != "kept|kept [Blue Atlas] {tomorrow|r1}|https://example.com/kept" {
		t.Errorf("evidence is %s", got)
	}
}
