package rank

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/shared/calendar"
)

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

func TestTheCalendarDependsOnlyOnThePosts(t *testing.T) {
	for name, records := range map[string][]mention.Record{
		"many days":         mentiontest.Records(mentiontest.Stream(1, 150, 40), 5000),
		"overflowing a day": mentiontest.Records(mentiontest.Stream(2, 3000, 1), 8000),
	} {
		lists := count.Shortlists(records, nil)
		days := count.DaysOf(lists)
		want := Rank(lists, days, Options{})

		t.Run(name+"/with an id for each entry", func(t *testing.T) {
			seen := map[string]bool{}
			for _, d := range want {
				if seen[d.ID] {
					t.Errorf("two entries have the id of %s on %s", d.Entity, d.Date)
				}
				seen[d.ID] = true
			}
		})
		t.Run(name+"/in another order", func(t *testing.T) {
			shuffled := slices.Clone(records)
			rand.New(rand.NewPCG(3, 3)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
			requireSame(t, Rank(count.Shortlists(shuffled, nil), days, Options{}), want)
		})
		t.Run(name+"/a day at a time", func(t *testing.T) {
			var got []calendar.Detail
			for _, day := range days {
				got = append(got, Rank(lists, []count.Day{day}, Options{})...)
			}
			requireSame(t, got, want)
		})
	}
}
