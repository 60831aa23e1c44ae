package sample

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"twical/internal/input"
	"twical/shared/post"
)

func TestPostsAreManyVariedAndMarkedAsInvented(t *testing.T) {
	posts := Posts()
	texts, langs := map[string]bool{}, map[string]int{}
	for _, p := range posts {
		texts[p.Text] = true
		langs[p.Lang]++
		if !strings.HasPrefix(p.ID, "invented-") || !strings.HasPrefix(p.User, "invented-") || !strings.HasPrefix(p.URL, "https://example.com/") {
			t.Fatalf("not marked as invented: %+v", p)
		}
		if strings.ContainsAny(p.Text, "{}") || strings.Contains(p.Text, "  ") || strings.Contains(p.Text, "%!") {
			t.Errorf("a gap is not filled in %q", p.Text)
		}
	}
	if len(posts) < 3000 || len(texts) < len(posts)*3/4 {
		t.Errorf("%d posts with %d texts", len(posts), len(texts))
	}
	for _, lang := range []string{"en", "hi", "ta", "ml"} {
		if langs[lang] < 100 {
			t.Errorf("%d posts in %s", langs[lang], lang)
		}
	}
	if newest := post.DayOf(posts[len(posts)-1].CreatedAt).String(); newest != "2026-03-12" {
		t.Errorf("the newest post is from %s", newest)
	}
	if !reflect.DeepEqual(posts, Posts()) {
		t.Error("a second call gives other posts")
	}
}

func TestOpenGivesEveryPostToTheReader(t *testing.T) {
	lines, err := io.ReadAll(Open())
	if err != nil {
		t.Fatal(err)
	}
	read, faults := new(input.Decoder).AppendLines(nil, lines)
	if len(faults) > 0 || len(read) != len(Posts()) {
		t.Errorf("read %d of %d posts, with faults %v", len(read), len(Posts()), faults)
	}
}
