//go:build corpus

package twical_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"twical/internal/namekey"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/twical"
)

var replayDays = flag.Int("replay-days", 21, "how many days of posts TestDailyReplay adds; 0 for all")

// TestDailyReplay adds congress-2020 a day at a time, as a desk that looks each morning would see it.
// The clock is simulated, because the older of two entries keeps its id when they merge.
func TestDailyReplay(t *testing.T) {
	days := postsByDay(t, "congress-2020")
	synctest.Test(t, func(t *testing.T) { replayDaily(t, days) })
}

func replayDaily(t *testing.T, postsOfDays [][]post.Post) {
	s, err := twical.OpenTemporary(twical.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	r := replay{t: t, desk: s, client: map[string]string{}, kinds: map[calendar.ChangeKind]int{}}
	for _, posts := range postsOfDays {
		const day = 24 * time.Hour
		time.Sleep(time.Until(posts[0].CreatedAt.Truncate(day).Add(day)))
		if _, err := s.Add(t.Context(), twical.Posts(posts...)); err != nil {
			t.Fatal(err)
		}
		r.checkIDs()
		r.checkClient()
	}
	slices.Sort(r.changesADay)
	days := len(r.changesADay)
	t.Logf("%d days; changes a day: median %d, most %d; in all: %v", days, r.changesADay[days/2], r.changesADay[days-1], r.kinds)
	t.Logf("an event stayed from one day to the next %d times: renamed %d times, merged into an older entry %d times (%d under its own name)", r.stayed, r.renamed, r.merged, r.keptName)
	if r.stayed == 0 || r.changesADay[days/2] == 0 || r.changesADay[days/2] > 100 {
		t.Error("there must be entries to follow, and few enough changes a day to read")
	}
}

func postsByDay(t *testing.T, corpus string) (days [][]post.Post) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("TWICAL_DATA"), "streams", corpus, "*.jsonl.gz"))
	byDay := map[post.Day][]post.Post{}
	_, err := twical.Files(files...).Each(t.Context(), func(posts []post.Post) error {
		for _, p := range posts {
			day := post.DayOf(p.CreatedAt.UTC())
			byDay[day] = append(byDay[day], p)
		}
		return nil
	})
	if err != nil || len(byDay) == 0 {
		t.Fatalf("$TWICAL_DATA holds no %s: %v", corpus, err)
	}
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		if *replayDays == 0 || len(days) < *replayDays {
			days = append(days, byDay[day])
		}
	}
	return days
}

type replay struct {
	t    *testing.T
	desk calendar.Desk

	yesterday               []calendar.DatedEntry
	stayed, renamed, merged int
	keptName                int // of the merged

	cursor      string
	client      map[string]string // each entry's gist, by id
	changesADay []int
	kinds       map[calendar.ChangeKind]int
}

func allDays(minConfidence float64) calendar.Query {
	return calendar.Query{From: calendar.MinDay, To: calendar.MaxDay, MinConfidence: minConfidence}
}

func (r *replay) entries(minConfidence float64) (all []calendar.DatedEntry) {
	found, err := r.desk.Events(r.t.Context(), allDays(minConfidence))
	if err != nil {
		r.t.Fatal(err)
	}
	for _, day := range found.Days {
		for _, e := range day.Entries {
			all = append(all, calendar.DatedEntry{Entry: e, Date: day.Date})
		}
	}
	return all
}

// checkIDs holds that an event has stayed if today an entry on its day has its name, or else has
// that name as an alias or a related one. Its id must be that entry's, or lead to it after a merge.
func (r *replay) checkIDs() {
	key := func(e *calendar.DatedEntry, name string) string { return fmt.Sprint(e.Lang, e.Date, namekey.Of(name)) }
	today := r.entries(0)
	byName, byOtherName := map[string][]string{}, map[string][]string{}
	for _, e := range today {
		byName[key(&e, e.Entity)] = append(byName[key(&e, e.Entity)], e.ID)
		for _, name := range slices.Concat(e.Aliases, e.Related) {
			byOtherName[key(&e, name)] = append(byOtherName[key(&e, name)], e.ID)
		}
	}
	for _, old := range r.yesterday {
		ids, sameName := byName[key(&old, old.Entity)]
		if !sameName {
			ids = byOtherName[key(&old, old.Entity)]
		}
		if len(ids) == 0 {
			continue
		}
		if r.stayed++; slices.Contains(ids, old.ID) {
			if !sameName {
				r.renamed++
			}
			continue
		}
		if sameName {
			r.keptName++
		}
		now, err := r.desk.Entry(r.t.Context(), old.ID)
		if r.merged++; err != nil || !slices.Contains(ids, now.ID) || now.FirstSeen.After(old.FirstSeen) {
			r.t.Errorf("%s on %s had id %s, and has %v; the old id leads to %q on %s (%v)", old.Entity, old.Date, old.ID, ids, now.Entity, now.Date, err)
		}
	}
	r.yesterday = today
}

func gist(e calendar.DatedEntry) string { return fmt.Sprint(e.Entity, " ", e.Date, " ", e.Status) }

// checkClient applies the new changes, and compares the result with the calendar, under the default filter.
func (r *replay) checkClient() {
	count := 0
	for more := true; more; {
		page, err := r.desk.Changes(r.t.Context(), calendar.ChangeQuery{Query: allDays(calendar.DefaultMinConfidence), Cursor: r.cursor})
		if err != nil {
			r.t.Fatal(err)
		}
		for _, c := range page.Changes {
			r.kinds[c.Kind]++
			if r.client[c.Entry.ID] = gist(c.Entry); c.Kind == calendar.ChangeRemoved {
				delete(r.client, c.Entry.ID)
			} else if c.Kind == calendar.ChangeMerged {
				delete(r.client, c.Before.ID)
			}
		}
		r.cursor, more, count = page.Next, page.More, count+len(page.Changes)
	}
	r.changesADay = append(r.changesADay, count)
	want := map[string]string{}
	for _, e := range r.entries(calendar.DefaultMinConfidence) {
		want[e.ID] = gist(e)
	}
	if !maps.Equal(r.client, want) {
		r.t.Fatalf("after day %d, the client's %d entries differ from the calendar's %d", len(r.changesADay), len(r.client), len(want))
	}
}
