package delta

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
)

func invented(posts, deletes, textBytes int) Delta {
	random := rand.NewChaCha8([32]byte{})
	d := Delta{Skips: []Skip{{1, 2}}, Newest: mentiontest.Today.Time(), Models: "en=1"}
	r, _ := mention.FromDoc(mentiontest.Doc(post.Post{Text: "[Blue Atlas] *plays* [Tin Garden] {Friday|w3}"}))
	for i := range posts {
		text := make([]byte, textBytes)
		_, _ = random.Read(text)
		r.ID = fmt.Sprint(i)
		d.Posts = append(d.Posts, Post{r.Key(), r.Append(nil), Text{string(text), "https://example.com"}})
	}
	for range deletes {
		d.Deletes = append(d.Deletes, mention.PostKey(random.Uint64()))
	}
	return d
}

func TestItemsFitAndLoseNothing(t *testing.T) {
	for _, d := range []Delta{invented(1, 0, 10), invented(4000, 1, 200), invented(1, 70_000, 200_000), invented(70, 0, 150_000)} {
		table := memory.New().Table
		items := d.Items("g")
		if err := table.Put(t.Context(), items...); err != nil {
			t.Fatal(err)
		}
		var joined Delta
		for _, item := range items {
			part, err := Decode(item)
			if joined.Merge(part); err != nil {
				t.Fatal(err)
			}
		}
		visited := 0
		err := Each(t.Context(), table, "g", func(page []store.Item) (bool, error) {
			visited += len(page)
			return true, nil
		})
		if err != nil || visited != len(items) || !reflect.DeepEqual(joined, d) {
			t.Errorf("%d posts in %d items: visited %d, got %d posts back, error %v", len(d.Posts), len(items), visited, len(joined.Posts), err)
		}
	}
}

func FuzzDelta(f *testing.F) {
	frame := invented(2, 1, 5).Items("g")[0].Value
	payload, _ := wire.Open(wire.Delta, frame)
	f.Add(frame)
	f.Add(payload)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, value := range [][]byte{data, wire.Seal(wire.Delta, data)} {
			d, err := Decode(store.Item{Value: value})
			if err != nil {
				continue
			}
			parts, err := d.Split(3)
			if err != nil || len(parts[0].Posts)+len(parts[1].Posts)+len(parts[2].Posts) < len(d.Posts) {
				t.Fatalf("a delta that was accepted cannot be split: %v", err)
			}
		}
	})
}
