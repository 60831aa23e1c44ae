package oneshot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/internal/rank"
	"twical/shared/calendar"
	"twical/shared/post"
)

// All posts in these tests are invented.

var noon = mentiontest.Today.Time().Add(12 * time.Hour)

func tag(p *post.Post) *doc.Doc { return mentiontest.Doc(*p) }

// build counts posts in batches of 100, holding limit bytes in memory.
func build(t *testing.T, limit int, posts []post.Post) *Builder {
	t.Helper()
	b := New()
	b.files.spool.limit = limit
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	for batch := range slices.Chunk(posts, 100) {
		if err := b.Count(NewBatch(batch, mention.OneByOne(tag))); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func entries(b *Builder) []calendar.Detail { return b.Rank(b.Days(), rank.Options{}) }

// said returns a post by an author of its own, in words of its own.
func said(id string) post.Post {
	return post.Post{ID: id, User: id, CreatedAt: noon, URL: "https://example.com/" + id, Text: id + " [Blue Atlas] *plays* {on Friday|w3}"}
}

func changed(p post.Post, change func(*post.Post)) post.Post {
	change(&p)
	return p
}

func crowd() []post.Post {
	return []post.Post{said("ann"), said("bob"), said("cy"), said("dee"), said("eve")}
}

func TestWhatIsTakenBackLeavesNoTrace(t *testing.T) {
	retweet := changed(said("fan"), func(p *post.Post) { p.RetweetOf = "gone" })
	edited := changed(said("gone"), func(p *post.Post) { p.EditedAt, p.Text = noon.Add(time.Hour), "gone [Blue Atlas] {on Monday|w6}" })
	undated := changed(edited, func(p *post.Post) { p.EditedAt, p.Text = noon.Add(2*time.Hour), "never mind" })
	successor := changed(said("next"), func(p *post.Post) { p.Replaces = []string{"gone", "next"} })
	reopened := changed(said("later"), func(p *post.Post) { p.User, p.CreatedAt = "gone", noon.Add(time.Hour) })
	deletion := post.Post{ID: "gone", Deleted: true}
	for name, c := range map[string]struct{ given, left []post.Post }{
		"a delete":             {given: []post.Post{said("gone"), retweet, deletion}},
		"every variant":        {given: []post.Post{said("gone"), changed(said("gone"), func(p *post.Post) { p.Variant = 1 }), deletion}},
		"a delete of an alias": {given: []post.Post{changed(said("uri"), func(p *post.Post) { p.Alias = "gone" }), deletion}},
		"a delete of a second alias": {given: []post.Post{
			changed(said("uri"), func(p *post.Post) { p.Alias = "first" }), changed(said("uri"), func(p *post.Post) { p.Alias = "gone" }), deletion,
		}},
		"another source's id":   {[]post.Post{said("gone"), {ID: "gone", Source: post.SourceBluesky, Deleted: true}}, []post.Post{said("gone")}},
		"an edit":               {[]post.Post{said("gone"), edited}, []post.Post{edited}},
		"an edit with no date":  {given: []post.Post{said("gone"), edited, undated}},
		"an edit with a new id": {[]post.Post{said("gone"), successor}, []post.Post{successor}},
		"a closed account": {
			[]post.Post{said("gone"), retweet, reopened, {User: "gone", CreatedAt: noon, Deleted: true, AccountClosed: true}}, []post.Post{reopened},
		},
	} {
		want, given := build(t, memoryBytes, append(crowd(), c.left...)), append(crowd(), c.given...)
		if want.Status().Posts != int64(len(crowd())+len(c.left)) {
			t.Errorf("%s: only %d posts are left", name, want.Status().Posts)
		}
		for range 2 {
			got := build(t, memoryBytes, given)
			if got.Status().Posts != want.Status().Posts || !slices.Equal(got.Days(), want.Days()) || !reflect.DeepEqual(entries(got), entries(want)) {
				t.Errorf("%s: %d posts give %+v, want %+v", name, got.Status().Posts, entries(got), entries(want))
			}
			slices.Reverse(given)
		}
	}
}

func TestPostsThatShareAnIDBothCountAndDuplicatesDoNot(t *testing.T) {
	posts := crowd()
	for i := range posts {
		posts[i].ID, posts[i].Variant = "0", uint64(i+1)
	}
	b := build(t, memoryBytes, append(posts, posts[:2]...))
	got := entries(b)
	if b.Duplicates != 2 || len(got) != 1 || got[0].Posts != len(posts) {
		t.Fatalf("%d duplicates, and the entries %+v", b.Duplicates, got)
	}
	for _, p := range posts {
		if !slices.ContainsFunc(got[0].Evidence, func(e calendar.Evidence) bool { return e.URL == p.URL && e.Text == tag(&p).Post.Text }) {
			t.Errorf("%q is not among %+v", p.Text, got[0].Evidence)
		}
	}
}

func TestEvidenceIsOnePostAVoiceAndNeverUnquotable(t *testing.T) {
	posts := crowd()
	posts[0].Unquotable, posts[1].Unquotable = true, true
	for i := range 2000 {
		posts = append(posts, changed(said(fmt.Sprint(i)), func(p *post.Post) { p.Text = "free tickets for [Blue Atlas] {on Friday|w3}" }))
	}
	var shown []string
	for _, e := range entries(build(t, memoryBytes, posts))[0].Evidence {
		shown = append(shown, strings.Fields(e.Text)[0])
	}
	if slices.Sort(shown); !slices.Equal(shown, []string{"cy", "dee", "eve", "free"}) {
		t.Errorf("the evidence starts with %q", shown)
	}
}

func TestAStrayTimeDoesNotMoveTheAnchor(t *testing.T) {
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		after  []time.Duration
		anchor time.Duration
	}{
		"one post":         {[]time.Duration{0}, 0},
		"a stray":          {[]time.Duration{0, 0, 0, time.Hour, 270 * day}, time.Hour},
		"two strays":       {append(make([]time.Duration, 40), 100*day, 270*day), 0},
		"a post a month":   {[]time.Duration{0, 30 * day, 60 * day, 90 * day, 120 * day}, 120 * day},
		"a stream resumes": {slices.Concat(make([]time.Duration, 40), slices.Repeat([]time.Duration{50 * day}, 10)), 50 * day},
	} {
		start := noon.AddDate(-1, 0, 0)
		var posts []post.Post
		for i, after := range c.after {
			posts = append(posts, post.Post{ID: fmt.Sprint(i), CreatedAt: start.Add(after), Text: "hello"})
		}
		posts = append(posts, slices.Repeat(posts[len(posts)-1:], 20)...)
		for range 2 {
			if got := build(t, memoryBytes, posts).Status(); got.Anchor.Sub(start) != c.anchor || got.NewestPost.Sub(start) != slices.Max(c.after) {
				t.Errorf("%s: the anchor is %v, and the newest post %v", name, got.Anchor, got.NewestPost)
			}
			slices.Reverse(posts)
		}
	}
}

func TestAPostFromTheFutureIsSkipped(t *testing.T) {
	batch := NewBatch([]post.Post{said("now"), changed(said("soon"), func(p *post.Post) { p.CreatedAt = time.Now().AddDate(0, 0, 2) })}, mention.OneByOne(tag))
	if batch.Future != 1 || len(batch.Records) != 1 || !batch.Latest.Newest().Equal(noon) {
		t.Errorf("the batch is %+v", batch)
	}
}

func invented(n int) []post.Post {
	next, posts := mentiontest.Stream(1, 200, 150), make([]post.Post, n)
	for i := range posts {
		posts[i] = next()
		posts[i].CreatedAt = posts[i].CreatedAt.AddDate(-1, 0, 0) // none is in the future
	}
	return posts
}

func TestSpillingChangesNothingAndLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	posts := invented(4000)
	inMemory, spilled := build(t, memoryBytes, posts), build(t, 4<<10, posts)
	if inMemory.files.spool.written != 0 || spilled.files.spool.written == 0 {
		t.Fatalf("%d and %d bytes went to disk", inMemory.files.spool.written, spilled.files.spool.written)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("a kill would leave %v", left)
	}
	lists := count.Shortlists(NewBatch(posts, mention.OneByOne(tag)).Records, nil)
	if !reflect.DeepEqual(spilled.Shortlists(nil), lists) {
		t.Error("the shortlists are not those of a count in memory")
	}
	want := entries(inMemory)
	if len(want) == 0 || !reflect.DeepEqual(entries(spilled), want) {
		t.Error("the entries differ")
	}
	for _, cores := range []int{1, 5} {
		if spilled.roundPosts, spilled.cores = 1, cores; !reflect.DeepEqual(entries(spilled), want) {
			t.Errorf("the entries differ when ranked in many rounds on %d cores", cores)
		}
	}
}

func TestAFailedSpillIsAnError(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	b := New()
	b.files.spool.limit = 100
	if err := b.Count(NewBatch(invented(10), mention.OneByOne(tag))); err == nil || !strings.Contains(err.Error(), "TMPDIR") || b.Close() == nil {
		t.Errorf("the error is %v", err)
	}
}

func TestKeySetAgreesWithAMap(t *testing.T) {
	var set keySet
	seen, random := map[mention.PostKey]bool{}, rand.New(rand.NewPCG(1, 1))
	for i := range 50_000 {
		key := mention.PostKey(random.Uint64N(uint64(i/2 + 1)))
		if set.add(key) == seen[key] {
			t.Fatalf("key %d was seen: %v", key, seen[key])
		}
		seen[key] = true
	}
	if set.size != int64(len(seen)) {
		t.Errorf("the size is %d, want %d", set.size, len(seen))
	}
}
