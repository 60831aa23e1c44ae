package rank

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/shared/calendar"
)

func countAll(records []mention.Record, partitions int) []*count.Counts {
	parts := make([]*count.Counts, partitions)
	for i := range parts {
		parts[i] = count.New(i, partitions)
	}
	for i := range records {
		for _, p := range records[i].Partitions(partitions) {
			parts[p].Add(&records[i])
		}
	}
	return parts
}

func requireSame(t *testing.T, got, want []calendar.Detail) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%d entries, want %d and some", len(got), len(want))
	}
	for i := range want {
		g, _ := json.Marshal(got[i])
		if w, _ := json.Marshal(want[i]); !bytes.Equal(g, w) {
			t.Fatalf("entry %d is\n%s\nwant\n%s", i, g, w)
		}
	}
}

func viaGob[T any](t *testing.T, sent T) (received T) {
	t.Helper()
	var wire bytes.Buffer
	if err := gob.NewEncoder(&wire).Encode(sent); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&wire).Decode(&received); err != nil {
		t.Fatal(err)
	}
	return received
}

func TestTheCalendarDependsOnlyOnThePosts(t *testing.T) {
	for name, records := range map[string][]mention.Record{
		"many days":         mentiontest.Records(mentiontest.Stream(1, 150, 40), 5000),
		"overflowing a day": mentiontest.Records(mentiontest.Stream(2, 3000, 1), 8000),
	} {
		whole := countAll(records, 1)
		days := whole[0].Days()
		want := Partitions(whole, days, Options{})

		t.Run(name+"/in another order, ranked on the way", func(t *testing.T) {
			shuffled := slices.Clone(records)
			rand.New(rand.NewPCG(3, 3)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			parts := countAll(nil, 1)
			for i := range shuffled {
				if parts[0].Add(&shuffled[i]); i%1500 == 0 {
					Partitions(parts, parts[0].TakeTouched(), Options{})
				}
			}
			requireSame(t, Partitions(parts, days, Options{}), want)
		})
		t.Run(name+"/in four partitions that meet through bytes", func(t *testing.T) {
			parts, totals := countAll(records, 4), count.Totals{}
			for _, part := range parts {
				totals = count.Sum(totals, viaGob(t, part.Totals()))
			}
			var lists []count.Shortlist
			for _, part := range parts {
				lists = append(lists, viaGob(t, part.Shortlist(totals, days)))
			}
			requireSame(t, Rank(totals, lists, days, Options{}), want)
		})
		t.Run(name+"/a day at a time", func(t *testing.T) {
			var got []calendar.Detail
			for _, day := range days {
				got = append(got, Partitions(whole, []count.Day{day}, Options{})...)
			}
			requireSame(t, got, want)
		})
	}
}
