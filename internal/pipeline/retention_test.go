package pipeline_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/shared/calendar"
	"twical/shared/post"
)

const retention = 10 * 24 * time.Hour

// inEachLayout runs a test with one partition, four in one process, and four apart. Each call of
// fold brings the whole calendar up to date.
func inEachLayout(t *testing.T, test func(w *world, fold func())) {
	for name, rounds := range map[string][][]int{"1": {{0}}, "4": {{0, 1, 2, 3}}, "4 apart": {{3}, {2}, {1}, {0}}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			partitions := len(slices.Concat(rounds...))
			w.must(pipeline.Repartition(t.Context(), w.Store, partitions))
			f := w.folder(w.Store, pipeline.Options{Retention: retention})
			test(w, func() {
				for _, own := range rounds {
					w.run(f, own...)
				}
			})
		})
	}
}

func (w *world) wantEvidence(offset post.Day, posts int, ids ...string) {
	w.Helper()
	entry := w.entriesOn(offset)[0]
	var got []string
	for _, e := range entry.Evidence {
		got = append(got, e.ID)
	}
	if slices.Sort(got); entry.Posts != posts || !slices.Equal(got, ids) {
		w.Fatalf("got %d posts and evidence %q, want %d and %q", entry.Posts, got, posts, ids)
	}
}

func (w *world) wantStored(id string, want bool) {
	w.Helper()
	if strings.Contains(w.contents(), secret(id)) != want {
		w.Fatalf("that the text of %s is stored should be %v", id, want)
	}
}

func TestADeleteRemovesTextButNoCount(t *testing.T) {
	inEachLayout(t, func(w *world, fold func()) {
		posts := mentionsOf("a", 4, "Blue Atlas", 1)
		w.ingest(deleteOf("a0"))
		fold()
		w.ingest(posts...)
		fold()
		w.wantEvidence(1, 4, "a1", "a2", "a3")
		w.wantStored("a0", false)
		w.wantStored("a1", true)

		w.ingest(deleteOf("a1"))
		fold()
		w.ingest(posts...)
		fold()
		w.wantEvidence(1, 4, "a2", "a3")
		w.wantStored("a1", false)
	})
}

func TestRetentionDropsAllCountsTogether(t *testing.T) {
	inEachLayout(t, func(w *world, fold func()) {
		// Both lots were written today. Retention goes by when they arrive.
		early := slices.Concat(mentionsOf("a", 6, "Blue Atlas", 40), mentionsOf("b", 6, "Harbor Cup", 41))
		late := slices.Concat(mentionsOf("c", 4, "Blue Atlas", 40), mentionsOf("d", 5, "Tin Garden", 60))
		for _, lot := range [][]post.Post{early, late} {
			w.ingest(lot...)
			fold()
			w.now = w.now.Add(retention / 2)
		}
		fold()
		w.wantCalendarOf(slices.Concat(early, late))
		w.now = w.now.Add(24 * time.Hour)
		for range 3 {
			fold()
			w.now = w.now.Add(time.Hour)
		}
		w.ingest(early[0]) // no longer known, so it counts again
		late = append(late, early[0], post.Post{ID: "newest", CreatedAt: noon})
		w.ingest(late...)
		for range 3 {
			fold()
			w.now = w.now.Add(time.Hour)
		}
		w.wantCalendarOf(late)
		w.wantStored("b1", false)
	})
}

func TestPastDaysFreezeButFollowDeletesAndHiding(t *testing.T) {
	inEachLayout(t, func(w *world, fold func()) {
		posts := slices.Concat(mentionsOf("a", 3, "Blue Atlas", 1), mentionsOf("b", 3, "Harbor Cup", 3))
		w.ingest(append(posts, mentionOf("lone", "Tin Garden", 5))...)
		fold()
		before := w.events(everything)
		w.now = w.now.Add(3 * retention)
		fold()
		w.ingest(mentionsOf("stray", 2, "Velvet Fair", 1)...)
		fold()
		if w.status().Posts != 2 || !reflect.DeepEqual(w.events(everything), before) {
			w.Fatalf("with %d posts counted, the past days are now %v", w.status().Posts, w.events(everything))
		}
		w.wantStored("lone", false)

		w.must(w.hide(w.Table, "harbor cup"))
		fold()
		if len(w.entriesOn(3)) != 0 || *w.status().LastDay != before[0].Date {
			w.Fatal("a frozen day shows a hidden entity")
		}
		w.now = w.now.Add(3 * retention) // a second expiry must not forget what the first left
		fold()
		w.ingest(deleteOf("a1"), deleteOf("b2"))
		fold()
		w.must(w.hide(w.Table))
		fold()
		w.wantEvidence(1, 3, "a0", "a2")
		w.wantEvidence(3, 3, "b0", "b1")
		w.wantStored("a1", false)
		w.wantStored("b2", false)

		w.ingest(mentionsOf("archive", 4, "Orbit Nine", 1)...)
		fold()
		if got := w.entriesOn(1); len(got) != 1 || got[0].Entity != "Orbit Nine" {
			w.Fatalf("a day with more posts than it froze with shows %v", got)
		}
	})
}

func TestHiddenEntitiesLeaveEveryAnswer(t *testing.T) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{})
	posts := mentionsOf("a", 8, "Blue Atlas", 1)
	for i := range posts[:7] {
		posts[i].Text += " with [Paper Moons]"
	}
	posts = append(posts, mentionsOf("b", 4, "Harbor Cup", 2)...)
	w.ingest(posts...)
	w.run(f)
	cup := w.entriesOn(2)[0]
	types, err := w.reader().Types(t.Context())
	w.must(err)
	hidden := []string{"#PaperMoons", "HARBOR CUP"}
	for _, kind := range types {
		hidden = append(hidden, kind.Entities...)
	}

	w.must(w.hide(w.Table, hidden...))
	w.run(f)
	w.wantCalendarOf(posts, hidden...)
	search := everything
	search.Search = "moons,harbor"
	if _, err := w.reader().Entry(t.Context(), cup.ID); len(w.events(search)) > 0 || !errors.Is(err, calendar.ErrNotFound) {
		t.Errorf("a search finds %v, and the entry's error is %v", w.events(search), err)
	}
	types, err = w.reader().Types(t.Context())
	if w.must(err); slices.ContainsFunc(types, func(kind calendar.Type) bool { return len(kind.Entities) > 0 }) {
		t.Errorf("the types are %v", types)
	}
	w.must(w.hide(w.Table))
	w.run(f)
	w.wantCalendarOf(posts)
}

func TestExpirySurvivesACrashAtAnyCall(t *testing.T) {
	for survived, crashed := 0, true; crashed; survived++ {
		w := newWorld(t)
		o := pipeline.Options{Retention: retention}
		w.ingest(append(mentionsOf("a", 3, "Blue Atlas", 1), mentionOf("lone", "Tin Garden", 2))...)
		w.run(w.folder(w.Store, o))
		w.now = w.now.Add(2 * retention)
		w.ingest(deleteOf("a0"))
		_, err := w.folder(dyingAfter(w.Store, survived), o).Run(t.Context())
		crashed = err != nil
		w.now = w.now.Add(2 * retention)
		w.ingest(deleteOf("a1"))
		w.run(w.folder(w.Store, o))
		w.wantEvidence(1, 3, "a2")
		for _, id := range []string{"a0", "a1", "lone"} {
			w.wantStored(id, false)
		}
	}
}
