package nlp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/docjson"
	"twical/shared/post"
)

func TestTaggingManyPostsAtOnceAgreesWithOneAtATime(t *testing.T) {
	parts := []string{
		"Blue Atlas opens in Leeds", "on Friday at 7pm", "TOMORROW", "is cancelled.", "what a week", "#PaperMoons",
		"कल मेला लगेगा", "புதிய படம் நாளை", "el concierto de la ciudad es muy bueno", strings.Repeat("and So on ", 500),
	}
	random := rand.New(rand.NewPCG(1, 1))
	posts := make([]*post.Post, 300)
	for i := range posts {
		posts[i] = &post.Post{ID: fmt.Sprint(i), CreatedAt: time.Date(2026, 3, 1+i%20, 12, 0, 0, 0, time.UTC)}
		for range random.IntN(4) {
			posts[i].Text += parts[random.IntN(len(parts)-min(i%10, 1))] + " "
		}
	}
	var encoder docjson.Encoder
	var got, gotDated, want, wantDated []string
	one, many := nlp.Shipped().NewTagger(nlp.Options{}), nlp.Shipped().NewTagger(nlp.Options{})
	for _, p := range posts {
		d := one.Tag(p)
		if want = append(want, string(encoder.Append(nil, d))); len(d.Dates) > 0 {
			wantDated = append(wantDated, want[len(want)-1])
		}
	}
	many.TagAll(slices.Values(posts), func(d *doc.Doc) { got = append(got, string(encoder.Append(nil, d))) })
	visited := 0
	many.TagAllDated(slices.Values(posts), func(d *doc.Doc) {
		if visited++; len(d.Dates) > 0 {
			gotDated = append(gotDated, string(encoder.Append(nil, d)))
		}
	})
	if !slices.Equal(got, want) {
		t.Errorf("TagAll gave %q, want %q", got, want)
	}
	if !slices.Equal(gotDated, wantDated) || visited != len(posts) || len(wantDated) < 50 {
		t.Errorf("TagAllDated visited %d posts, and gave %q, want %q", visited, gotDated, wantDated)
	}
}
