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

	"twical/internal/pipeline"
	"twical/shared/post"
	"twical/shared/store/storetest"
)

func TestAnyOrderAndPartitionCountGivesOneCalendar(t *testing.T) {
	posts := chatter(1, 900, 45)
	for _, partitions := range []int{1, 4} {
		w, random := newWorld(t), rand.New(rand.NewPCG(7, uint64(partitions)))
		f := w.folder(w.Store, pipeline.Options{Partitions: partitions})
		sent := slices.Concat(posts, posts[:200])
		random.Shuffle(len(sent), func(i, j int) { sent[i], sent[j] = sent[j], sent[i] })
		for batch := range slices.Chunk(sent, 50) {
			w.must(w.tryIngest(w.Table, partitions, batch))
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
		if w.run(w.folder(w.Store, pipeline.Options{})).Settled {
			t.Fatal("a settle was not due, and would hide what the fold left undone")
		}
		w.wantCalendarOf(slices.Concat(old, added))
		if strings.Contains(w.contents(), secret("a1")) {
			t.Fatalf("after a crash at call %d, a deleted text is still stored", survived)
		}
	}
}

func TestAFoldPublishesTouchedDaysAndASettleAll(t *testing.T) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{})
	posts := slices.Concat(mentionsOf("a", 5, "Blue Atlas", 1), mentionsOf("b", 9, "Harbor Cup", 30))
	w.ingest(posts[:9]...)
	w.run(f)
	before := w.entriesOn(1)[0].Score

	w.ingest(posts[9:]...)
	if did := w.run(f); did.Days != 1 || did.Settled || w.entriesOn(30)[0].Posts != 9 || w.entriesOn(1)[0].Score != before {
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

func TestAWarmFoldsWorkFollowsTheNewPosts(t *testing.T) {
	w := newWorld(t)
	f := w.folder(w.Store, pipeline.Options{})
	const folds = 240
	var calls, written [2]int
	for i := range folds {
		w.ingest(mentionsOf(fmt.Sprint(i, "p"), 4, "Blue Atlas", 1)...)
		for _, call := range w.callsOf(func() { w.run(f) }) {
			calls[2*i/folds]++
			if !strings.HasSuffix(strings.Join(call.Names, " "), "segment") { // merges are judged below
				written[2*i/folds] += call.Bytes
			}
		}
	}
	if calls[1] > calls[0]*11/10 || written[1] > written[0]*11/10 {
		t.Errorf("the later folds made %d calls and wrote %d bytes, the earlier %d and %d", calls[1], written[1], calls[0], written[0])
	}
	segments := slices.DeleteFunc(w.objects("log/"), func(name string) bool { return strings.Contains(name, "pack") })
	if len(segments) > 16 {
		t.Errorf("%d folds left %d files", folds, len(segments))
	}
	w.ingest(mentionOf("last", "Blue Atlas", 1))
	w.run(w.folder(w.Store, pipeline.Options{}))
	if got := w.entriesOn(1)[0].Posts; got != 4*folds+1 {
		t.Errorf("a cold fold counts %d posts", got)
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
	if did := w.run(w.folder(w.Store, pipeline.Options{})); did.Posts != 1 || did.Duplicates != 2 || w.status().Posts != 4 {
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
	posts[1].CreatedAt = noon.Add(pipeline.MaxAhead + time.Second)
	posts[2].ID = strings.Repeat("9", 5000)
	posts[3].CreatedAt, posts[3].Text = noon.Add(pipeline.MaxAhead), "nothing to count"
	in := pipeline.NewIngester(w.Table, 2)
	in.Now, in.Models = w.clock, map[string]string{"en": "v 1"}
	batch := in.NewBatch()
	batch.Skip(3)
	if tally := batch.AddPosts(posts, tag); tally != (pipeline.Tally{Dated: 3, Refused: 2}) {
		t.Fatalf("got %+v", tally)
	}
	w.must(batch.Commit(t.Context()))
	w.run(w.folder(w.Store, pipeline.Options{}))
	w.must(w.tryIngest(w.Table, 2, posts[4:5]))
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
	if e := w.events(best)[0].Entries[0]; e.Posts != 6 || len(e.Evidence) != 5 || len(e.Evidence[0].Text) != 32<<10 {
		t.Fatalf("got %d posts and %d as evidence", e.Posts, len(e.Evidence))
	}
}

func TestAFoldLeavesTimeToPublish(t *testing.T) {
	w := newWorld(t)
	for _, p := range hugePosts(40) {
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
		if err != nil || did.Backlog == 0 || did.Backlog+did.Posts != 40 || did.Days != 1 {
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
			if time.Sleep(200 * time.Millisecond); w.status().Posts == before {
				t.Fatal("the posts were not folded")
			}
		}
		w.ingest(mentionOf("unannounced", "Lone Kite", 200))
		time.Sleep(5 * time.Second)
		w.wantCalendarOf(append(posts, mentionOf("unannounced", "Lone Kite", 200)))
	})
}
