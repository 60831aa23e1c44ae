package count

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/shared/ml/gtest"
	"twical/shared/post"
)

// All posts in these tests are invented.

func add(c *Counts, p post.Post) {
	r, _ := mention.FromDoc(mentiontest.Doc(p))
	c.Add(&r)
}

func candidates(c *Counts) []Candidate { return c.Shortlist(c.Totals(), c.Days()).Candidates }

// word spells a number with letters, since fingerprints pass over digits.
func word(n int) string {
	return string([]rune{'a' + rune(n%26), 'a' + rune(n/26%26), 'a' + rune(n/676)})
}

func TestIndependentPostsGiveThePapersG2(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const posts = 3000
	c := New(0, 1)
	both, byName, byDay := map[[2]int]float64{}, map[int]float64{}, map[int]float64{}
	for i := range posts {
		name, day := random.IntN(30), random.IntN(10)
		add(c, post.Post{ID: fmt.Sprint(i), Text: fmt.Sprintf("%sq [N%d] {then|e%d}", word(i), name, day)})
		both[[2]int{name, day}]++
		byName[name]++
		byDay[day]++
	}
	want := map[string]float64{}
	for pair, n := range both {
		table := gtest.Table{Both: n, Row: byName[pair[0]], Column: byDay[pair[1]], Total: posts + unseenVoices}
		if n >= MinPosts && n > table.Expected() {
			want[fmt.Sprint("n", pair[0], " ", mentiontest.Today+post.Day(pair[1]))] = table.G2()
		}
	}
	got := candidates(c)
	if len(got) != len(want) {
		t.Fatalf("%d candidates, want %d", len(got), len(want))
	}
	for _, c := range got {
		if w := want[fmt.Sprint(c.Key, " ", c.Day.Date)]; math.Abs(c.G2-w) > 1e-9 {
			t.Errorf("%s on %s: G2 = %v, want %v", c.Key, c.Day.Date, c.G2, w)
		}
	}
}

func TestLanguagesAreCountedApart(t *testing.T) {
	c := New(0, 1)
	for i := range 5 {
		add(c, post.Post{ID: fmt.Sprint(i), Text: word(i) + " [Blue Atlas] {then|e1}"})
	}
	alone := candidates(c)[0]
	for i := range 500 {
		add(c, post.Post{ID: fmt.Sprint("h", i), Lang: "hi", Text: fmt.Sprintf("%s [Blue Atlas] {then|e%d}", word(i), i%9)})
	}
	if got := candidates(c)[0]; got.Day != alone.Day || got.G2 != alone.G2 || got.Posts != 5 {
		t.Errorf("Hindi posts changed %+v to %+v", alone, got)
	}
}

func TestVoices(t *testing.T) {
	const n = 64
	for name, c := range map[string]struct {
		post    func(i int) post.Post
		voices  float64
		authors int
	}{
		"independent":     {func(i int) post.Post { return post.Post{User: word(i), Text: word(i)} }, n, n},
		"unknown authors": {func(i int) post.Post { return post.Post{Text: word(i)} }, n, n},
		"one author":      {func(i int) post.Post { return post.Post{User: "a", Text: word(i)} }, 1.5, 1},
		"one text":        {func(i int) post.Post { return post.Post{User: word(i), Text: fmt.Sprint("same ", i)} }, 1.5, n},
		"retweets":        {func(i int) post.Post { return post.Post{User: word(i), Text: word(i), RetweetOf: "1"} }, n / 2, n},
	} {
		counts := New(0, 1)
		for i := range n {
			p := c.post(i)
			p.ID, p.Text = fmt.Sprint(i), p.Text+" [Blue Atlas] {then|e1}"
			add(counts, p)
		}
		if got := candidates(counts)[0]; got.Voices.Voices() != c.voices || got.Authors.Count != c.authors || got.Posts != n {
			t.Errorf("%s: %v voices of %d authors in %d posts", name, got.Voices.Voices(), got.Authors.Count, got.Posts)
		}
	}
}

func TestEvidenceIsTheLowestKeysAndAddForetellsIt(t *testing.T) {
	c := New(0, 1)
	keys, pooled := map[string][]mention.PostKey{}, map[mention.PostKey]bool{}
	kept, records := 0, mentiontest.Records(mentiontest.Stream(1, 4, 2), 3000)
	for _, r := range records {
		if pooled[r.Key()] = c.Add(&r); pooled[r.Key()] {
			kept++
		}
		for _, e := range r.Entities {
			for _, d := range r.Dates {
				pair := fmt.Sprint(Day{r.Lang, d.Day}, e.Key)
				keys[pair] = append(keys[pair], r.Key())
			}
		}
	}
	if kept > len(records)*2/3 {
		t.Errorf("Add asked for the text of %d posts", kept)
	}
	for _, candidate := range candidates(c) {
		all := slices.Sorted(slices.Values(keys[fmt.Sprint(candidate.Day, candidate.Key)]))
		var got []mention.PostKey
		for _, w := range candidate.Evidence {
			got = append(got, mention.KeyOf(w.Source, w.ID))
		}
		if candidate.Posts != len(all) || !slices.Equal(got, all[:min(len(all), mention.EvidencePool)]) {
			t.Fatalf("%s on %v: %d posts with evidence %v, of %v", candidate.Key, candidate.Day, candidate.Posts, got, all)
		}
		if slices.ContainsFunc(got, func(key mention.PostKey) bool { return !pooled[key] }) {
			t.Fatalf("%s on %v: Add did not ask for the text of its evidence", candidate.Key, candidate.Day)
		}
	}
}

func TestEvidenceKeepsItsIDAndTime(t *testing.T) {
	at := time.Date(1969, 3, 10, 14, 0, 0, 5, time.FixedZone("", -4*3600))
	for _, id := range []string{"7", "0", "007", "+7", "18446744073709551615", "18446744073709551616", "1_0", "at://did/post"} {
		c := New(0, 1)
		for _, source := range []string{post.SourceX, post.SourceBluesky} {
			add(c, post.Post{ID: id, Source: source, CreatedAt: at, Text: "[Blue Atlas] {then|e1}"})
		}
		got := candidates(c)[0].Evidence
		if got[0].Source == got[1].Source || got[0].ID != id || got[0].CreatedAt.String() != at.String() {
			t.Errorf("id %q came back as %+v", id, got)
		}
	}
}

func TestTouchedDays(t *testing.T) {
	c, id := New(0, 1), 0
	touchedBy := func(name string, days ...int) (offsets []int) {
		for _, day := range slices.Repeat(days, MinPosts) {
			id++
			add(c, post.Post{ID: fmt.Sprint(id), Text: fmt.Sprintf("[%s] {then|e%d}", name, day)})
		}
		for _, day := range c.TakeTouched() {
			offsets = append(offsets, int(day.Date-mentiontest.Today))
		}
		return offsets
	}
	touchedBy("Blue Atlas", 1, 2, 5, 10)
	if got := touchedBy("Varrow", 3); !slices.Equal(got, []int{3}) {
		t.Errorf("another entity touched %v", got)
	}
	if got := touchedBy("Blue Atlas", 3); !slices.Equal(got, []int{1, 2, 3, 10}) {
		t.Errorf("a day in a run touched %v", got)
	}
	if got := c.TakeTouched(); len(got) > 0 {
		t.Errorf("no post touched %v", got)
	}
}

func TestAuthorsUnion(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct{ each, shared, slack int }{{40, 10, 0}, {64, 0, 0}, {5000, 2500, 900}, {5000, 5000, 0}} {
		hashes := make([]uint32, 2*c.each-c.shared)
		for i := range hashes {
			hashes[i] = random.Uint32()
		}
		a, b := newAuthors(slices.Clone(hashes[:c.each])), newAuthors(slices.Clone(hashes[c.each-c.shared:]))
		if got := a.Union(b).Count; max(got-len(hashes), len(hashes)-got) > c.slack {
			t.Errorf("%+v: union of %d, want %d", c, got, len(hashes))
		}
	}
}
