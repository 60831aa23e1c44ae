package ledger

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/queue"
	"twical/internal/pipeline/internal/tree"
	"twical/shared/post"
	"twical/shared/store/memory"
)

const day post.Day = 20_500

// filled returns a ledger, not read yet, of so many invented posts in each language, all about one day.
func filled(t *testing.T, posts map[string]int) (*Ledger, []mention.Record) {
	var records []mention.Record
	var d queue.Delta
	for lang, n := range posts {
		for i := range n {
			r := mention.Record{ID: fmt.Sprint(lang, i), Lang: lang, Entities: []mention.Entity{{Key: "blueatlas"}}, Dates: []mention.Date{{Day: day}, {Day: day + 1}}}
			records, d.Posts = append(records, r), append(d.Posts, queue.Post{Record: r.Append(nil), Text: mention.Text{Body: "text"}})
		}
	}
	bucket := memory.New().Bucket
	l := Open(bucket, tree.Options{NodeBytes: 2 << 10})
	if err := l.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := l.Update(time.Now(), math.MaxInt).Fold(t.Context(), d, nil); err != nil {
		t.Fatal(err)
	}
	if err := l.Commit(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	l = Open(bucket, tree.Options{})
	if err := l.Sync(t.Context()); err != nil {
		t.Fatal(err)
	}
	return l, records
}

func TestALargeDayIsReadOnlyAsFarAsItsSample(t *testing.T) {
	const most = 1024
	l, records := filled(t, map[string]int{"en": 7200, "hi": most, "ml": most + 1, "ta": 3})
	var got, want []string
	var r mention.Record
	_, levels, err := l.Sample(t.Context(), day, most, func(_ string, records [][]byte) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			_, err = r.Decode(records[i])
			got = append(got, r.ID)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	wantLevels := map[string]int{}
	for _, lang := range []string{"en", "hi", "ml", "ta"} {
		for level := 0; ; level++ {
			sample := slices.DeleteFunc(slices.Clone(records), func(r mention.Record) bool { return r.Lang != lang || count.LevelOf(r.Key()) < level })
			if len(sample) > most {
				wantLevels[lang] = level + 1
				continue
			}
			for _, r := range sample {
				want = append(want, r.ID)
			}
			break
		}
	}
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) || !maps.Equal(levels, wantLevels) {
		t.Errorf("got %d records at levels %v, want %d at %v", len(got), levels, len(want), wantLevels)
	}
	if l.tree.Reads() > 170 {
		t.Errorf("%d nodes were read, of some 400 that the day has", l.tree.Reads())
	}
}

func TestEachRecordVisitsAPostOnceAndSamplesALargeStore(t *testing.T) {
	l, _ := filled(t, map[string]int{"en": 2000})
	for most, want := range map[int64][2]int{2000: {2000, 2000}, 300: {150, 300}} {
		visits := map[string]int{}
		err := l.EachRecord(t.Context(), most, func(r *mention.Record) { visits[r.ID]++ })
		if err != nil || len(visits) < want[0] || len(visits) > want[1] || slices.Max(slices.Collect(maps.Values(visits))) > 1 {
			t.Errorf("asked for %d, it visited %d posts, with error %v", most, len(visits), err)
		}
	}
}

func TestIDsThatGrowWithTimeSortInThatOrder(t *testing.T) {
	for _, ids := range [][]string{
		{"9", "10", "999999999999999999", "1900000000000000000", "1900000010000000000"},
		{"did:plc:zzz/3l3qo2vutsw2b", "did:plc:aaa/3l3qp7aaaaa2b", "did:plc:mmm/3m2222aaaaa2b"},
		{"https://z.example/users/z/statuses/109000000000000000", "https://a.example/users/a/statuses/113000000000000000"},
	} {
		for i := range ids[1:] {
			if idKey("", ids[i])[:1+positionBytes] >= idKey("", ids[i+1])[:1+positionBytes] {
				t.Errorf("%s does not sort before %s", ids[i], ids[i+1])
			}
		}
	}
}
