package pipeline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/pipeline"
	"twical/internal/pipeline/settings"
	"twical/shared/post"
)

func TestEveryWayOfTakingBackWorksInAnyOrder(t *testing.T) {
	kept := mentionsOf("kept", 3, "Blue Atlas", 1)
	gone := mentionOf("gone", "Blue Atlas", 1)
	gone.Text += " with [Zanzibar Quartet]"
	aliased, replacing, blank := gone, mentionOf("new", "Blue Atlas", 1), editOf(gone, "", 0)
	aliased.Alias, replacing.Replaces, blank.Text = "77", []string{"gone"}, "nothing to count"
	attributed := retweetOf(gone)
	attributed.OriginalUser = gone.User
	elsewhere := aliased
	elsewhere.Alias = "88"
	for name, posts := range map[string][]post.Post{
		"a delete":                                 {gone, retweetOf(gone), deleteOf("gone")},
		"a delete of an unseen original":           {retweetOf(gone), deleteOf("gone")},
		"a delete of its alias":                    {aliased, retweetOf(gone), deleteOf("77")},
		"a delete of one of two aliases":           {aliased, elsewhere, retweetOf(gone), deleteOf("88")},
		"a closed account":                         {gone, retweetOf(gone), closureOf(gone.User)},
		"the closed account of an unseen original": {attributed, closureOf(gone.User)},
		"an edit":                     {gone, retweetOf(gone), editOf(gone, "Blue Atlas", 1)},
		"an edit that leaves no date": {gone, blank},
		"an edit under a new id":      {gone, replacing},
	} {
		for shift := range 2 * len(posts) {
			t.Run(fmt.Sprint(name, shift), func(t *testing.T) {
				w, order := newWorld(t), slices.Concat(posts[shift/2:], posts[:shift/2])
				if w.add(kept...); shift%2 == 1 {
					slices.Reverse(order)
				}
				for _, p := range slices.Concat(order, order) {
					w.add(p)
				}
				w.wantCalendarOf(slices.Concat(kept, posts))
				if w.wantStored("gone", false); strings.Contains(strings.ToLower(w.contents()), "zanzibar") {
					t.Fatal("a name that only the post gave is still stored")
				}
			})
		}
	}
}

func TestAnEntryGoesWithItsPostsAndItsEvidenceIsRefilledUntilThen(t *testing.T) {
	w := newWorld(t)
	w.add(mentionsOf("a", 20, "Zanzibar Quartet", 1)...)
	for left := 20; left > 0; left -= 5 {
		e := w.entriesOn(1)[0]
		if e.Posts != left || len(e.Evidence) != 5 {
			t.Fatalf("with %d posts left, the entry counts %d and shows %d", left, e.Posts, len(e.Evidence))
		}
		for _, shown := range e.Evidence {
			w.ingest(deleteOf(shown.ID))
		}
		if did := w.add(deleteOf("unknown")); did.TakenBack != 5 || did.UnmatchedDeletes != 1 {
			t.Fatalf("the fold did %+v", did)
		}
	}
	if w.status().UnmatchedDeletes != 4 {
		t.Errorf("the status is %+v", w.status())
	}
	if w.status().Posts != 0 || len(w.events(everything)) > 0 || strings.Contains(strings.ToLower(w.contents()), "zanzibar") {
		t.Fatal("something of the deleted posts is left")
	}
}

func TestABlockedAuthorIsTakenBackAndRefused(t *testing.T) {
	w, kept, spam := newWorld(t), mentionsOf("kept", 3, "Blue Atlas", 1), mentionsOf("spam", 3, "Blue Atlas", 1)
	for i := range spam {
		spam[i].User = "pest"
	}
	spam = append(spam, retweetOf(spam[0]))
	w.add(slices.Concat(kept, spam[:2], spam[3:])...)
	w.change(func(s *settings.Settings) { w.must(s.Block("@Pest")) })
	if did := w.add(); did.TakenBack != 3 {
		t.Fatalf("the fold did %+v", did)
	}
	w.add(spam...)
	w.wantEvidence(1, 3, "kept0", "kept1", "kept2")
	w.wantStored("spam0", false)

	w.change(func(s *settings.Settings) { s.Unblock("@Pest") })
	w.add(spam...)
	w.wantCalendarOf(slices.Concat(kept, spam))
}

func TestAPostThatComesAgainAsUnquotableLosesItsText(t *testing.T) {
	posts := mentionsOf("a", 3, "Blue Atlas", 1)
	shy := posts[0]
	shy.Unquotable = true
	reread := shy // with another date, which must not replace the first reading
	reread.Text = mentionOf("a0", "Blue Atlas", 2).Text
	for _, order := range [][]post.Post{{posts[0], shy, posts[0]}, {shy, posts[0]}, {posts[0], reread}} {
		for _, together := range []int{1, len(order)} {
			w := newWorld(t)
			w.add(posts[1:]...)
			for some := range slices.Chunk(order, together) {
				w.add(some...)
			}
			w.wantEvidence(1, 3, "a1", "a2")
			w.wantStored("a0", false)
			w.wantCalendarOf(slices.Concat(posts[1:], order))
		}
	}
}

func TestTheRetweetsOfAnUnquotablePostLoseTheirTextsInAnyOrder(t *testing.T) {
	posts := mentionsOf("a", 3, "Blue Atlas", 1)
	shy, retweet := posts[0], retweetOf(posts[0])
	shy.Unquotable = true
	for _, order := range [][]post.Post{{posts[0], retweet, shy}, {posts[0], shy, retweet}, {retweet, shy}, {shy, retweet, retweet}} {
		for _, together := range []int{1, len(order)} {
			w := newWorld(t)
			w.add(posts[1:]...)
			for some := range slices.Chunk(order, together) {
				w.add(some...)
			}
			w.wantEvidence(1, 4, "a1", "a2")
			w.wantStored("a0", false)
			w.wantCalendarOf(slices.Concat(posts[1:], order))
		}
	}
}

func TestPostsThatAreGoneDoNotMoveTheDefaultDays(t *testing.T) {
	kept, strays := mentionsOf("kept", 20, "Blue Atlas", 1), mentionsOf("stray", 12, "Blue Atlas", 1)
	var notices []post.Post
	for i := range kept {
		kept[i].CreatedAt = noon.AddDate(0, 0, -30).Add(-time.Duration(i) * time.Minute)
	}
	for i, p := range strays {
		notices = append(notices, []post.Post{deleteOf(p.ID), closureOf(p.User)}[i%2])
	}
	for _, order := range [][][]post.Post{{kept, strays, notices}, {notices, strays, kept}} {
		w := newWorld(t)
		for _, posts := range order {
			w.add(posts...)
		}
		if s := w.status(); !s.NewestPost.Equal(kept[0].CreatedAt) || !s.Anchor.Equal(s.NewestPost) {
			t.Errorf("the newest post is of %v, and the anchor is %v", s.NewestPost, s.Anchor)
		}
		w.wantCalendarOf(slices.Concat(order...))
	}
}

func TestAnAccountThatOpensAgainKeepsItsLaterPosts(t *testing.T) {
	w, posts, closure := newWorld(t), mentionsOf("a", 4, "Blue Atlas", 1), closureOf("ua0")
	posts[1].User, posts[1].CreatedAt, closure.CreatedAt = "ua0", noon.Add(time.Hour), noon
	w.add(posts...)
	w.add(closure)
	w.wantEvidence(1, 3, "a1", "a2", "a3")
}

func TestARetweetOfTheEditedVersionStays(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 2, "Blue Atlas", 1)
	edit := editOf(posts[0], "Blue Atlas", 1)
	retweet := retweetOf(edit)
	retweet.CreatedAt, retweet.EditedAt = edit.EditedAt.Add(time.Minute), time.Time{}
	if w.add(append(posts, retweet, edit)...); w.status().Posts != 3 {
		t.Fatalf("%d posts count", w.status().Posts)
	}
}

func TestPostsThatShareAnIDBothCountAndBothGo(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 5, "Blue Atlas", 1)
	posts[0].Variant, posts[1].Variant, posts[1].ID = 1, 2, posts[0].ID
	if w.add(posts...); w.status().Posts != 5 {
		t.Fatalf("%d posts count", w.status().Posts)
	}
	w.wantCalendarOf(posts)
	w.add(deleteOf("a0"))
	w.wantEvidence(1, 3, "a2", "a3", "a4")
}

func TestAnUnquotablePostCountsButItsTextAndLinkAreNeverStored(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 3, "Blue Atlas", 1)
	posts[0].Unquotable, posts[0].URL = true, secret("link")
	for _, step := range []func(){func() { w.ingest(posts...) }, func() { w.add() }} {
		step()
		w.wantStored("a0", false)
		w.wantStored("link", false)
	}
	w.wantEvidence(1, 3, "a1", "a2")
}

// misread returns posts as a wrong zone would give them: at another time, and about the day before.
func misread(posts []post.Post) []post.Post {
	wrong := slices.Clone(posts)
	for i := range wrong {
		if p := &wrong[i]; !p.Deleted && p.EditedAt.IsZero() {
			p.CreatedAt, p.Text = p.CreatedAt.Add(-5*time.Hour), mentionOf(p.ID, "Wrong Zone", -1).Text
		}
	}
	return wrong
}

func TestOnlyReplaceChangesAReading(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 5, "Blue Atlas", 1)
	posts[0].Text = "nothing to count"
	w.add(misread(posts)...)
	if did := w.add(posts...); did.Reread != 4 || w.status().Posts != 5 {
		t.Fatalf("a second reading gave %+v", did)
	}
	w.wantEvidence(-1, 5, "a0", "a1", "a2", "a3", "a4")
	w.must(w.tryReplace(w.Store, noon, posts))
	if did := w.add(); did.Replaced != 5 {
		t.Fatalf("replacing gave %+v", did)
	}
	w.add(misread(posts)...) // as a resend of the first load would
	w.wantCalendarOf(posts)
}

func TestDeletesThatMustWaitAreAllCarriedOutAndErased(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 900, "Blue Atlas", 1)
	w.add(posts...)
	for i := range 600 {
		posts = append(posts, deleteOf(fmt.Sprint("a", i)))
	}
	w.ingest(posts[900:]...)
	o := pipeline.Options{CacheBytes: 1, Pace: pipeline.Pace{Lookups: 10, Purges: 20}}
	if did := w.run(w.folder(w.Store, o)); did.TakenBack == 0 || did.TakenBack == 600 || did.Settled {
		t.Fatalf("the first fold did %+v", did)
	}
	for range 30 {
		w.run(w.folder(w.Store, o))
	}
	w.wantCalendarOf(posts)
	stored := w.contents()
	for i := range 600 {
		if strings.Contains(stored, secret(fmt.Sprint("a", i))) {
			t.Fatalf("the text of post %d is still stored", i)
		}
	}
}

func TestAnAbsurdTimeOfClosingHoldsUpNoOtherPost(t *testing.T) {
	w, closure := newWorld(t), closureOf("ua0")
	closure.CreatedAt = noon.AddDate(50_000, 0, 0)
	w.add(append(mentionsOf("a", 4, "Blue Atlas", 1), closure)...)
	w.wantEvidence(1, 3, "a1", "a2", "a3")
}

func TestScatteredDeletesKeepToTheAllowanceOfReads(t *testing.T) {
	w, posts := newWorld(t), mentionsOf("a", 1500, "Blue Atlas", 1)
	w.add(posts...)
	for i := 0; i < len(posts); i += 10 {
		w.ingest(deleteOf(posts[i].ID))
	}
	did, err := w.folder(w.Store, pipeline.Options{Pace: pipeline.Pace{Lookups: 4}}).Fold(t.Context())
	if w.must(err); did.TakenBack == 0 || did.TakenBack > 50 {
		t.Errorf("with 4 reads, the fold took back %d of 150 posts", did.TakenBack)
	}
	if w.add(); w.status().Posts != 1350 {
		t.Errorf("after a settle %d posts count", w.status().Posts)
	}
}
