package pipeline_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/internal/pipeline"
	"twical/shared/post"
	"twical/shared/store/storetest"
)

func TestAnyOrderAndPartitionCountGivesOneCalendar(t *testing.T) {
	posts := chatter(1, 500, 45)
	for _, partitions := range []int{1, 4} {
		w, random := newWorld(t), rand.New(rand.NewPCG(7, uint64(partitions)))
		f := w.folder(w.Store, pipeline.Options{Partitions: partitions})
		sent := slices.Concat(posts, posts[:100])
		random.Shuffle(len(sent), func(i, j int) { sent[i], sent[j] = sent[j], sent[i] })
		for batch := range slices.Chunk(sent, 100) {
			w.must(w.tryIngest(w.Store, partitions, batch))
			w.run(f)
		}
		w.settle(f)
		w.wantCalendarOf(posts)
		if len(w.events(everything)) < len(names)/2 {
			t.Fatal("the calendar is too empty to show anything")
		}
	}
}

func TestTheNextFoldMakesGoodACrashAtAnyCall(t *testing.T) {
	old, added := mentionsOf("a", 5, "Blue Atlas", 1), append(mentionsOf("b", 5, "Harbor Cup", 1), deleteOf("a1"))
	for survived, crashed := 0, true; crashed; survived++ {
		w := newWorld(t)
		w.ingest(old...)
		w.run(w.folder(w.Store, pipeline.Options{}))
		w.ingest(added...)
		_, err := w.folder(dyingAfter(w.Store, survived), pipeline.Options{}).Run(t.Context())
		crashed = err != nil
		w.run(w.folder(w.Store, pipeline.Options{}))
		w.wantCalendarOf(slices.Concat(old, added))
		if strings.Contains(w.contents(), secret("a1")) {
			t.Fatalf("after a crash at call %d, a deleted text is still stored", survived)
		}
	}
}

func TestAFoldPublishesTouchedDaysAndASettleAll(t *testing.T) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{})
	posts := slices.Concat(mentionsOf("a", 5, "Blue Atlas", 1), mentionsOf("b", 9, "Harbor Cup", 26))
	w.ingest(posts[:9]...)
	w.run(f)
	before := w.entriesOn(1)[0].Score

	w.ingest(posts[9:]...)
	if did := w.run(f); did.Days != 1 || did.Settled || w.entriesOn(26)[0].Posts != 9 || w.entriesOn(1)[0].Score != before {
		t.Fatalf("the fold did %+v", did)
	}
	w.now = w.now.Add(time.Hour)
	if did := w.run(f); !did.Settled || w.entriesOn(1)[0].Score == before {
		t.Fatalf("an hour later the fold did %+v", did)
	}
	w.wantCalendarOf(posts)

	w.now = w.now.Add(48 * time.Hour)
	for _, call := range w.callsOf(func() { w.run(f) }) {
		if call.Write {
			t.Errorf("an idle fold made the call %v", call)
		}
	}
}

func TestARumourOfADistantDayLeavesAnEventThatIsStillOn(t *testing.T) {
	rumours := mentionsOf("r", 3, "Blue Atlas", 10)
	for i := range rumours {
		p := &rumours[i]
		p.Text, p.CreatedAt = p.Text+" is now {later|e200}", noon.Add(-2*time.Hour)
		dates := docOf(p).Dates
		dates[0].Status, dates[1].Status = doc.Postponed, doc.Rescheduled
	}
	posts := slices.Concat(rumours, mentionsOf("a", 40, "Blue Atlas", 10))
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{})
	w.ingest(posts...)
	w.settle(f)
	if on, moved := w.entriesOn(10), w.entriesOn(200); len(on) != 1 || len(moved) != 1 || moved[0].PreviousDate == nil {
		t.Fatalf("the two days have %+v and %+v", on, moved)
	}

	later := mentionOf("b", "Harbor Cup", 200) // so that the distant day is published alone
	w.ingest(later)
	w.settle(f)
	w.wantCalendarOf(append(posts, later))
}

func TestAFoldsWorkDoesNotFollowTheHistory(t *testing.T) {
	read := func(days int) (calls int) {
		w := newWorld(t)
		var history []post.Post
		for day := range days {
			history = append(history, mentionsOf(fmt.Sprint(day, "p"), 4, names[day%len(names)], -day)...)
		}
		w.add(history...)
		return len(w.callsOf(func() { w.add(mentionsOf("new", 10, "Blue Atlas", 1)...) }))
	}
	if short, long := read(150), read(750); long > short*3/2 {
		t.Errorf("adding ten posts took %d calls, and %d with five times the history", short, long)
	}
}

func TestLargeDaysAreRankedFromStoredShortlists(t *testing.T) {
	w, posts := newWorld(t), slices.Concat(mentionsOf("a", 2100, "Blue Atlas", 1), chatter(8, 40, 5))
	w.add(posts...)
	w.wantCalendarOf(posts)
	for i := range 200 { // which leaves too few for a stored shortlist
		posts = append(posts, deleteOf(fmt.Sprint("a", i)))
	}
	w.add(posts[len(posts)-200:]...)
	w.wantCalendarOf(posts)
}

func TestFarDaysTakeTurnsAndNearDaysNeverWait(t *testing.T) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{Pace: pipeline.Pace{FarEvery: 10 * time.Minute, FarPosts: 1}})
	var posts []post.Post
	for i, offset := range []int{3, 100, 200, 300} {
		posts = append(posts, mentionsOf(fmt.Sprint(i, "p"), 4, names[i], offset)...)
	}
	w.ingest(posts...)
	w.run(f)
	for want := 1; want <= 4; want++ {
		if got := len(w.events(everything)); got != want {
			t.Fatalf("%d days are published, not %d", got, want)
		}
		w.now = w.now.Add(10 * time.Minute)
		w.ingest(mentionOf(fmt.Sprint("more", want), names[1], 100)) // which must not keep the turn
		w.run(f)
	}
}

func TestAFoldGivesWayWhileAnotherHoldsTheLease(t *testing.T) {
	w, o := newWorld(t), pipeline.Options{Lease: 15 * time.Minute}
	w.ingest(mentionsOf("a", 3, "Blue Atlas", 1)...)
	if _, err := w.folder(dyingAfter(w.Store, 3), o).Run(t.Context()); err == nil {
		t.Fatal("the first fold did not die")
	}
	if did := w.run(w.folder(w.Store, o)); !did.Busy || did.Posts > 0 {
		t.Fatalf("under another's lease the fold did %+v", did)
	}
	w.now = w.now.Add(16 * time.Minute)
	for range 2 { // the first takes over, and leaves the lease free for the second
		if did := w.run(w.folder(w.Store, o)); did.Busy || w.status().Posts != 3 {
			t.Fatalf("after the lease ran out the fold did %+v", did)
		}
	}
}

func TestTextsThatComeAfterTheirDeltaAreNotLost(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 200, "Blue Atlas", 1)
	paused := storetest.Faulty(w.Store, func(c storetest.Call) storetest.Fault {
		if c.Method == "Bucket.Put" {
			if w.add(deleteOf("a7")); w.status().Posts != 199 || len(w.entriesOn(1)[0].Evidence) > 0 {
				t.Error("the posts were not folded before their texts came")
			}
		}
		return storetest.NoFault
	})
	w.must(w.tryIngest(paused, 0, posts))
	w.add()
	w.wantCalendarOf(append(posts, deleteOf("a7")))
	w.wantStored("a7", false)
}

func TestAStrayTimeDoesNotMoveTheAnchor(t *testing.T) {
	w, stray := newWorld(t), mentionOf("stray", "Tin Garden", 280)
	stray.CreatedAt, w.now = noon.AddDate(0, 9, 0), noon.AddDate(1, 0, 0)
	w.add(mentionsOf("a", 6, "Blue Atlas", 1)...)
	before := w.status().Anchor
	if w.add(stray); before.IsZero() || !w.status().Anchor.Equal(before) {
		t.Fatalf("the anchor went from %v to %v", before, w.status().Anchor)
	}
}

func TestAnEntrysPostsAreListedOnceInPages(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 25, "Blue Atlas", 1)
	for i := range posts {
		posts[i].Text = strings.Replace(posts[i].Text, "|e1}", "|e1,2,3,4}", 1)
	}
	posts[0].Unquotable = true
	w.add(append(posts, mentionsOf("b", 5, "Harbor Cup", 40)...)...)
	seen, pages := map[string]bool{}, 0
	for cursor := ""; pages == 0 || cursor != ""; pages++ {
		page, err := w.reader().Posts(t.Context(), w.entriesOn(1)[0].ID, cursor, 10)
		w.must(err)
		for _, p := range page.Posts {
			if seen[p.ID] || !strings.Contains(p.Text, secret(p.ID)) {
				t.Fatalf("got %+v", p)
			}
			seen[p.ID] = true
		}
		cursor = page.Next
	}
	if len(seen) != 24 || seen["a0"] || pages != 3 {
		t.Fatalf("%d pages list %v", pages, seen)
	}
}

func TestTwoWarmFoldersFollowEachOther(t *testing.T) {
	w, posts := newWorld(t), chatter(2, 120, 3)
	folders := [2]*pipeline.Folder{w.folder(w.Store, pipeline.Options{}), w.folder(w.Store, pipeline.Options{})}
	for i := 0; i < len(posts); i += 3 {
		w.ingest(posts[max(0, i-2):min(i+3, len(posts))]...)
		w.run(folders[min(i%33, 1)]) // one is often a merge behind
	}
	w.settle(folders[0])
	w.wantCalendarOf(posts)
}

func TestADuplicateMeetsItsOriginalHoweverLate(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 3, "Blue Atlas", 1)
	w.ingest(posts...)
	w.run(w.folder(w.Store, pipeline.Options{}))
	w.now = w.now.AddDate(10, 0, 0)
	restamped, elsewhere := posts[0], posts[1]
	restamped.CreatedAt = restamped.CreatedAt.Add(-5 * time.Hour)
	elsewhere.Source = post.SourceBluesky
	w.ingest(posts[2], restamped, elsewhere)
	if did := w.run(w.folder(w.Store, pipeline.Options{})); did.Posts != 1 || did.Duplicates != 2 || did.Reread != 1 || w.status().Posts != 4 {
		t.Fatalf("the fold did %+v", did)
	}
}

func TestStatus(t *testing.T) {
	w := newWorld(t)
	if s := w.status(); s.Posts != 0 || !s.LastFold.IsZero() || s.FirstDay != nil || len(w.events(everything)) != 0 {
		t.Fatalf("a new store's status is %+v", s)
	}
	posts := mentionsOf("a", 6, "Blue Atlas", 1)
	posts[0].CreatedAt = noon.AddDate(-20, 0, 0)
	posts[1].CreatedAt = noon.Add(mention.MaxAhead + time.Second)
	posts[2].ID = strings.Repeat("9", 5000)
	posts[3].CreatedAt, posts[3].Text = noon.Add(mention.MaxAhead), "nothing to count"
	in := pipeline.NewIngester(w.Store, 2)
	in.Now, in.Models = w.clock, map[string]string{"en": "v 1"}
	batch := in.NewBatch()
	batch.Skip(3)
	if batch.AddPosts(posts, tag); batch.Tally() != (mention.Tally{Dated: 3, Future: 1, Oversized: 1}) {
		t.Fatalf("got %+v", batch.Tally())
	}
	w.must(batch.Commit(t.Context()))
	w.run(w.folder(w.Store, pipeline.Options{}))
	w.must(w.tryIngest(w.Store, 2, posts[4:5]))
	s := w.status()
	if s.Posts != 3 || s.Skipped != 5 || s.Backlog == 0 || !s.NewestPost.Equal(posts[3].CreatedAt) || !s.LastFold.Equal(noon) ||
		s.Models["en"] != "v 1" || s.Models["types"] == "" {
		t.Fatalf("got %+v", s)
	}
}

// hugePosts have texts of 100 KB that do not compress.
func hugePosts(n int) []post.Post {
	posts := mentionsOf("huge", n, "Blue Atlas", 1)
	for i := range posts {
		noise := make([]byte, 75_000)
		_, _ = rand.NewChaCha8([32]byte{byte(i)}).Read(noise)
		posts[i].Text += base64.RawURLEncoding.EncodeToString(noise)
	}
	return posts
}

func TestHugePostsFitTheirItems(t *testing.T) {
	w := newWorld(t)
	w.ingest(hugePosts(6)...)
	w.run(w.folder(w.Store, pipeline.Options{}))
	best := everything
	best.Top = 1
	if e := w.events(best)[0].Entries[0]; e.Posts != 6 || len(e.Evidence) != 5 || len(e.Evidence[0].Text) < 100_000 {
		t.Fatalf("got %d posts and %d as evidence", e.Posts, len(e.Evidence))
	}
}

func TestAFoldLeavesTimeToPublish(t *testing.T) {
	w := newWorld(t)
	for _, p := range hugePosts(200) {
		w.ingest(p)
	}
	withFakeClock(t, func(t *testing.T) {
		slow := storetest.Faulty(w.Store, func(c storetest.Call) storetest.Fault {
			if c.Method == "Table.Delete" && strings.HasPrefix(c.Names[0], "delta/") {
				time.Sleep(40 * time.Second)
			}
			return storetest.NoFault
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		did, err := w.folder(slow, pipeline.Options{}).Run(ctx)
		if err != nil || did.Backlog == 0 || did.Backlog+did.Posts != 200 || did.Days != 1 {
			t.Fatalf("the fold did %+v with error %v", did, err)
		}
	})
}

func TestTheSchedulerFoldsThenSettles(t *testing.T) {
	posts := chatter(3, 60, 3)
	withFakeClock(t, func(t *testing.T) {
		w := newWorld(t)
		s := pipeline.NewScheduler(w.folder(w.Store, pipeline.Options{}))
		go s.Run(t.Context(), func(err error) { t.Error(err) })
		for batch := range slices.Chunk(posts, 20) {
			before := w.status().Posts
			w.ingest(batch...)
			s.Wake()
			if time.Sleep(300 * time.Millisecond); w.status().Posts == before {
				t.Fatal("the posts were not folded")
			}
		}
		w.ingest(mentionOf("unannounced", "Lone Kite", 200))
		time.Sleep(5 * time.Second)
		w.wantCalendarOf(append(posts, mentionOf("unannounced", "Lone Kite", 200)))
	})
}
