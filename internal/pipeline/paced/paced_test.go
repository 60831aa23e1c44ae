package paced

import (
	"fmt"
	"testing"
	"time"

	"twical/internal/mention"
	"twical/internal/pipeline"
	"twical/shared/post"
	"twical/shared/store/memory"
)

func TestFarDaysWaitOnlyInALargeStoreThatPostsPourInto(t *testing.T) {
	s, now, sent := memory.New(), time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC), 0
	options := Options(1, 90, 2048)
	options.Now = func() time.Time { return now }
	folder := NewFolder(s, options)
	for _, step := range []struct {
		name    string
		posts   int
		settle  bool
		settled bool
	}{
		{"a small store", 3, false, true},
		{"a large one", smallStore, false, false},
		{"a pause", 0, false, true},
		{"more posts", 3, false, false},
		{"a request", 3, true, true},
	} {
		batch := pipeline.NewIngester(s, 1).NewBatch()
		for range step.posts {
			sent++
			batch.Posts.Texts = append(batch.Posts.Texts, mention.Text{Body: "an invented post"})
			batch.Posts.Records = append(batch.Posts.Records, mention.Record{
				Source: post.SourceX, ID: fmt.Sprint(sent), CreatedAt: now, Written: post.DayOf(now), Lang: "en",
				Entities: []mention.Entity{{Key: "blueatlas", Text: "Blue Atlas"}}, Dates: []mention.Date{{Day: post.DayOf(now) + 100}},
			})
		}
		if err := batch.Commit(t.Context()); err != nil {
			t.Fatal(err)
		}
		if report, err := folder.Run(t.Context(), step.settle); err != nil || report.Settled != step.settled || report.Posts != step.posts {
			t.Fatalf("%s: got %+v, %v", step.name, report, err)
		}
	}
}
