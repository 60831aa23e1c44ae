package queue

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"

	"twical/internal/mention"
	"twical/internal/schema"
	"twical/shared/store"
	"twical/shared/store/memory"
)

func postWith(id string) Post {
	r := mention.Record{ID: id, Entities: []mention.Entity{{Key: "blueatlas"}}, Dates: []mention.Date{{Day: 20_500}}}
	return Post{Record: r.Append(nil), Text: mention.Text{Body: "the text of " + id}}
}

func TestALargeDeltaComesBackWholeWithLittleTextInTheTable(t *testing.T) {
	s := memory.New()
	var d Delta
	var want, got []string
	for i := range 4000 {
		id := fmt.Sprint(i)
		for i < 300 && len(id) < 3000 { // ids that do not compress, so that some items would be too large
			id += rand.Text()
		}
		d.Posts, want = append(d.Posts, postWith(id)), append(want, id+"the text of "+id, "deleted "+id)
		d.Retractions = append(d.Retractions, mention.Retraction{ID: id})
	}
	if err := Put(t.Context(), s, d, 3); err != nil {
		t.Fatal(err)
	}
	items, _ := s.Table.Query(t.Context(), store.Range{Group: group(0)})
	for _, item := range items {
		if payload, _ := schema.Open(kindDelta, item.Value); strings.Count(string(payload), "the text of") > inlineTextBytes/len("the text of 1") {
			t.Fatal("an item holds many texts")
		}
	}
	err := Each(t.Context(), s, func() (int, error) { return 3, nil }, func(l *Load) error {
		for _, p := range l.Posts {
			var r mention.Record
			if _, err := r.Decode(p.Record); err != nil {
				return err
			}
			got = append(got, r.ID+p.Text.Body)
		}
		for _, r := range l.Retractions {
			got = append(got, "deleted "+r.ID)
		}
		return l.Remove(t.Context(), s)
	})
	left, _ := s.Bucket.List(t.Context(), "")
	slices.Sort(want)
	if slices.Sort(got); err != nil || !slices.Equal(got, want) || len(left) > 0 {
		t.Fatalf("got %d of %d, with error %v and %d objects left", len(got), len(want), err, len(left))
	}
}
