package pipeline_test

import (
	"slices"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
)

func TestABusyStorePreviewsTheNearDaysAndLeavesTheRestForATurn(t *testing.T) {
	w := newWorld(t)
	posts := slices.Concat(mentionsOf("a", 2100, "Blue Atlas", 1), mentionsOf("b", 3, "Tin Garden", 2), mentionsOf("c", 3, "Velvet Fair", 4))
	w.add(posts...)
	f := w.folder(w.Store, pipeline.Options{Pace: pipeline.Pace{BusyPosts: 2000, TurnEvery: time.Hour}})

	// News about a large day, a day that had no posts and a far day, and deletes that empty a day.
	news := slices.Concat(mentionsOf("d", 5, "Blue Atlas", 1), mentionsOf("e", 3, "Harbor Cup", 3), mentionsOf("f", 3, "Orbit Nine", 40))
	news = append(news, deleteOf("b0"), deleteOf("b1"), deleteOf("b2"))
	w.ingest(news...)
	w.now = w.now.Add(time.Minute)
	if report := w.run(f); report.Settled {
		t.Error("a preview passes for a settle")
	}
	w.wantEvidence(3, 3, "e0", "e1", "e2")
	if large, emptied, far := w.entriesOn(1), w.entriesOn(2), w.entriesOn(40); large[0].Posts != 2105 || len(emptied)+len(far) > 0 {
		t.Errorf("the preview has %d posts on the large day, %d entries on the emptied one and %d on the far one", large[0].Posts, len(emptied), len(far))
	}
	previewed := w.entriesOn(3)[0].ID
	if report := w.run(f); report.Days > 0 {
		t.Errorf("a run without news wrote %d days", report.Days)
	}

	w.change(func(s *settings.Settings) { s.Hidden = []string{"Velvet Fair"} })
	if w.run(f); len(w.entriesOn(4)) > 0 {
		t.Error("a preview shows a hidden name")
	}

	w.now = w.now.Add(time.Hour)
	w.run(f)
	w.wantCalendarOf(slices.Concat(posts, news), "Velvet Fair")
	w.wantStored("b0", false)
	if exact := w.entriesOn(3)[0].ID; exact != previewed {
		t.Errorf("the turn changed an entry's id from %s to %s", previewed, exact)
	}
}

func TestSeveralWorkersGiveTheSameCalendar(t *testing.T) {
	w := newWorld(t)
	posts := slices.Concat(chatter(5, 400, 70), mentionsOf("a", 2100, "Blue Atlas", 1))
	for half := range slices.Chunk(posts, len(posts)*9/10) {
		w.ingest(half...)
		w.settle(w.folder(w.Store, pipeline.Options{Workers: 3}))
	}
	w.wantCalendarOf(posts)
}
