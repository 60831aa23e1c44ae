package pipeline_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/calendar"
)

const (
	retentionDays = 10
	retention     = retentionDays * 24 * time.Hour
)

func expiringWorld(t *testing.T) *world {
	w := newWorld(t)
	w.change(func(s *settings.Settings) { s.RetentionDays = retentionDays })
	return w
}

func TestPostsStayUntilBothTheirDayAndTheirArrivalHavePassed(t *testing.T) {
	w := expiringWorld(t)
	coming, past := mentionsOf("a", 6, "Blue Atlas", 100), mentionsOf("b", 6, "Harbor Cup", -100)
	w.add(slices.Concat(coming, past)...)
	for _, step := range []struct {
		day   int
		posts int64
	}{{retentionDays, 12}, {retentionDays + 1, 6}, {100 + retentionDays, 6}, {101 + retentionDays, 0}} {
		w.now = noon.AddDate(0, 0, step.day)
		if w.add(); w.status().Posts != step.posts || len(w.events(everything)) != 2 {
			t.Fatalf("on day %d, %d posts count and %d days have entries", step.day, w.status().Posts, len(w.events(everything)))
		}
	}
	if did := w.add(coming[0]); did.Posts != 1 {
		t.Fatalf("a dropped post that came again gave %+v", did)
	}
}

func TestPastDaysFreezeButFollowDeletesAndHiding(t *testing.T) {
	w := expiringWorld(t)
	posts := slices.Concat(mentionsOf("a", 4, "Blue Atlas", 1), mentionsOf("b", 3, "Harbor Cup", 3))
	w.add(append(posts, mentionOf("lone", "Tin Garden", 5))...)
	before := w.events(everything)
	w.now = w.now.Add(3 * retention)
	w.add()
	w.add(mentionsOf("stray", 2, "Velvet Fair", 1)...)
	if w.status().Posts != 2 || !reflect.DeepEqual(w.events(everything), before) {
		w.Fatalf("with %d posts counted, the past days are now %v", w.status().Posts, w.events(everything))
	}
	w.wantStored("lone", false)

	w.must(w.hide(w.Table, "harbor cup"))
	if w.add(); len(w.entriesOn(3)) != 0 || *w.status().LastDay != before[0].Date {
		w.Fatal("a frozen day shows a hidden entity")
	}
	w.now = w.now.Add(3 * retention) // a second expiry must not forget what the first left
	w.add()
	w.add(deleteOf("a1"), closureOf("ua3"), deleteOf("b2"))
	w.must(w.hide(w.Table))
	w.add()
	w.wantEvidence(1, 2, "a0", "a2")
	w.wantEvidence(3, 2, "b0", "b1")
	for _, id := range []string{"a1", "a3", "b2"} {
		w.wantStored(id, false)
	}
	if w.add(deleteOf("b0"), deleteOf("b1")); len(w.entriesOn(3)) > 0 {
		w.Fatal("a frozen entry outlives all its posts")
	}

	w.add(mentionsOf("archive", 4, "Orbit Nine", 1)...)
	if got := w.entriesOn(1); len(got) != 1 || got[0].Entity != "Orbit Nine" {
		w.Fatalf("a day with as many posts as it froze with shows %v", got)
	}
	w.wantStored("a0", false)
}

func TestAFrozenDayDropsTheTextOfAPostThatComesAgainAsUnquotable(t *testing.T) {
	w, posts := expiringWorld(t), mentionsOf("a", 3, "Blue Atlas", 1)
	w.add(posts...)
	w.now = w.now.Add(3 * retention)
	w.add()
	posts[0].Unquotable = true
	w.add(posts[0])
	w.wantEvidence(1, 3, "a1", "a2")
	w.wantStored("a0", false)
}

func TestAFrozenDayDropsTheRetweetOfAPostThatComesAsUnquotable(t *testing.T) {
	w, posts := expiringWorld(t), mentionsOf("a", 3, "Blue Atlas", 1)
	w.add(retweetOf(posts[0]), posts[1], posts[2])
	w.now = w.now.Add(3 * retention)
	w.add()
	w.wantStored("a0", true)
	posts[0].Unquotable = true
	w.add(posts[0])
	w.wantEvidence(1, 3, "a1", "a2")
	w.wantStored("a0", false)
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
		w := expiringWorld(t)
		w.add(append(mentionsOf("a", 4, "Blue Atlas", 1), mentionOf("lone", "Tin Garden", 2))...)
		w.now = w.now.Add(2 * retention)
		w.ingest(deleteOf("a0"))
		_, err := w.folder(dyingAfter(w.Store, survived), pipeline.Options{}).Run(t.Context())
		crashed = err != nil
		w.now = w.now.Add(2 * retention)
		w.add(deleteOf("a1"))
		w.wantEvidence(1, 2, "a2", "a3")
		for _, id := range []string{"a0", "a1", "lone"} {
			w.wantStored(id, false)
		}
	}
}

func TestPostsThatExpireBeforeTheyWereEverPublishedLeaveTheirEntry(t *testing.T) {
	w := expiringWorld(t)
	w.ingest(mentionsOf("a", 3, "Blue Atlas", 1)...)
	_, err := w.folder(w.Store, pipeline.Options{}).Fold(t.Context())
	w.must(err)
	w.now = w.now.Add(2 * retention)
	w.add()
	w.wantEvidence(1, 3, "a0", "a1", "a2")
}
