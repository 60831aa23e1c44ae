package count

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/nlp/doc"
	"twical/internal/schema"
	"twical/shared/ml/gtest"
	"twical/shared/post"
)

// All posts in these tests are invented.

type stream struct{ records []mention.Record }

func add(s *stream, p post.Post) {
	r, _ := mention.FromDoc(mentiontest.Doc(p))
	s.records = append(s.records, r)
}

// say adds n posts by different people in different words.
func (s *stream) say(n int, text string) {
	for range n {
		w := word(len(s.records))
		add(s, post.Post{ID: w, User: w, Text: w + " " + text})
	}
}

func candidates(s *stream) (all []Candidate) {
	for _, list := range Shortlists(s.records, nil) {
		all = append(all, list.Candidates...)
	}
	return all
}

// word spells a number with letters, since fingerprints pass over digits.
func word(n int) string {
	return string([]rune{'a' + rune(n%26), 'a' + rune(n/26%26), 'a' + rune(n/676)})
}

func TestIndependentPostsGiveThePapersG2(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const posts = 3000
	c := new(stream)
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
		if n >= MinPosts && n > table.Expected() || n >= wellAttested.Voices() {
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
	c := new(stream)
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
		"near-copies":     {func(i int) post.Post { return post.Post{User: word(i), Text: word(i) + " claim your free gift here"} }, 1.5, n},
		"retweets":        {func(i int) post.Post { return post.Post{User: word(i), Text: word(i), RetweetOf: "1"} }, n / 2, n},
	} {
		counts := new(stream)
		for i := range n {
			p := c.post(i)
			p.ID, p.Text = fmt.Sprint(i), p.Text+" [Blue Atlas] {then|e1}"
			if name == "near-copies" {
				p.Text += " " + word(i+n)
			}
			add(counts, p)
		}
		if got := candidates(counts)[0]; got.Voices.Voices() != c.voices || got.Authors.Count != c.authors || got.Posts != n {
			t.Errorf("%s: %v voices of %d authors in %d posts", name, got.Voices.Voices(), got.Authors.Count, got.Posts)
		}
	}
}

// The oracle compares every post of a pair with every other.
func TestCandidatesAgreeWithASlowCount(t *testing.T) {
	records := mentiontest.Records(mentiontest.Stream(1, 20, 40), 2500)
	for i := range records {
		records[i].Unquotable, records[i].Dates[0].Status = i%5 == 0, doc.Status(i%7/6)
		if i%2 == 0 {
			records[i].Author = 1
		}
	}
	slices.SortFunc(records, func(a, b mention.Record) int { return cmp.Compare(a.Key(), b.Key()) })
	type dayPair struct {
		Day
		key string
	}
	posts, voices := map[dayPair][]*mention.Record{}, map[dayPair]Weight{}
	type dayAuthor struct {
		Day
		author uint64
	}
	namedBy := map[dayAuthor][]string{}
	eachPair := func(visit func(p dayPair, r *mention.Record, e *mention.Entity, d *mention.Date)) {
		for i := range records {
			for _, e := range records[i].Entities {
				for _, d := range records[i].Dates {
					visit(dayPair{Day{records[i].Lang, d.Day}, e.Key}, &records[i], &e, &d)
				}
			}
		}
	}
	eachPair(func(p dayPair, r *mention.Record, _ *mention.Entity, _ *mention.Date) {
		posts[p] = append(posts[p], r)
		if by := (dayAuthor{p.Day, r.Author}); !slices.Contains(namedBy[by], p.key) {
			namedBy[by] = append(namedBy[by], p.key)
		}
	})
	eachPair(func(p dayPair, r *mention.Record, e *mention.Entity, d *mention.Date) {
		var groups [1 + len(r.Signature)]int
		for _, o := range posts[p] {
			for i, hash := range append([]uint32{uint32(r.Author)}, r.Signature[:]...) {
				if hash != 0 && hash == append([]uint32{uint32(o.Author)}, o.Signature[:]...)[i] {
					groups[i]++
				}
			}
		}
		crowd := slices.Max(groups[:])
		w := tieOf(r, e, d).discount((Voice + Voice/8*Weight(min(4, math.Log2(float64(crowd))))) / Weight(crowd))
		if r.Retweet {
			w /= 2
		}
		if n := len(namedBy[dayAuthor{p.Day, r.Author}]); r.Author != 0 && n > maxPerAuthor {
			w = w * maxPerAuthor / Weight(n)
		}
		voices[p] += w
	})
	independent := func(all []*mention.Record, most int, wanted func(*mention.Record) bool) (ids []string) {
		var chosen []*mention.Record
		for _, r := range all {
			if len(chosen) < most && wanted(r) && !slices.ContainsFunc(chosen, r.Copies) {
				chosen, ids = append(chosen, r), append(ids, r.ID)
			}
		}
		return ids
	}
	idsOf := func(sample []Sampled) (ids []string) {
		for _, s := range sample {
			ids = append(ids, s.ID)
		}
		return ids
	}

	all := candidates(&stream{records})
	if len(all) < 300 {
		t.Fatalf("only %d candidates", len(all))
	}
	for _, c := range all {
		own := dayPair{c.Day, c.Key}
		var entityVoices Weight
		for _, day := range Around(c.Day, Window) {
			entityVoices += voices[dayPair{day, c.Key}]
		}
		if c.Posts != len(posts[own]) || c.Voices != voices[own] || c.EntityVoices != entityVoices ||
			c.Nearby[0].Weight != voices[dayPair{Day{c.Day.Lang, c.Day.Date - Week}, c.Key}] {
			t.Fatalf("%v: %d posts, %d and %d voices; want %d, %d and %d", own, c.Posts, c.Voices, c.EntityVoices, len(posts[own]), voices[own], entityVoices)
		}
		var evidence []string
		for _, w := range c.Evidence {
			evidence = append(evidence, w.ID)
		}
		newest := slices.Clone(posts[own])
		slices.SortStableFunc(newest, func(a, b *mention.Record) int { return b.CreatedAt.Compare(a.CreatedAt) })
		reports := func(r *mention.Record) bool { return r.Dates[0].Day == c.Day.Date && r.Dates[0].Status != doc.Unstated }
		got := [][]string{idsOf(c.Sample), evidence, idsOf(c.Reports), idsOf(c.Latest)}
		want := [][]string{
			independent(posts[own], SamplePosts, func(*mention.Record) bool { return true }),
			independent(posts[own], EvidencePool, func(r *mention.Record) bool { return !r.Unquotable }),
			independent(newest, maxReports, reports),
			independent(newest, maxLatest, func(r *mention.Record) bool { return !reports(r) }),
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%v: its lists are\n%v\nwant\n%v", own, got, want)
		}
	}
}

func TestOrderDoesNotMatterAndShortlistsCanBeStored(t *testing.T) {
	records := mentiontest.Records(mentiontest.Stream(2, 100, 5), 3000)
	want := Shortlists(records, nil)
	rand.New(rand.NewPCG(3, 3)).Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	var got []Shortlist
	if err := schema.Decode(schema.Encode(Shortlists(records, nil)), &got); err != nil {
		t.Fatal(err)
	}
	for i := range got {
		got[i].ShareRecords()
	}
	if !reflect.DeepEqual(got, want) {
		t.Error("the shortlists differ")
	}
}

func TestPostsBeyondTheWindowChangeNothing(t *testing.T) {
	var s stream
	s.say(5, "[Blue Atlas] {then|e0}")
	alone := Shortlists(s.records, nil)[0]
	s.say(50, fmt.Sprintf("[BLUE ATLAS] {then|e%d}", Window+1))
	if !reflect.DeepEqual(Shortlists(s.records, nil)[0], alone) {
		t.Error("posts beyond the window changed a day")
	}
	s.say(50, fmt.Sprintf("[BLUE ATLAS] {then|e%d}", Window))
	if got := Shortlists(s.records, nil)[0].Candidates[0]; got.EntityVoices != 55*Voice || got.Spellings[0].Text != "BLUE ATLAS" {
		t.Errorf("posts within the window gave %v voices and the spellings %v", got.EntityVoices.Voices(), got.Spellings)
	}
}

func TestTheBusiestDayOfAShortStreamIsListed(t *testing.T) {
	var s stream
	s.say(3000, "[Chatter] {today|r0}")
	s.say(5, "[Blue Atlas] {today|r0}")
	s.say(3, "[Blue Atlas] {tomorrow|r1}")
	if !slices.ContainsFunc(Shortlists(s.records, nil)[0].Candidates, func(c Candidate) bool { return c.Key == "blueatlas" && c.G2 < 0 }) {
		t.Error("a pair of five voices is not listed")
	}
}

// busyDay has nearly as many pairs as a shortlist has places.
func busyDay() *stream {
	var s stream
	for i := range MaxPerDay - 10 {
		s.say(2, fmt.Sprintf("[Real %d] {then|e1}", i))
		s.say(1, fmt.Sprintf("[Real %d] {then|e2}", i))
		s.say(9, fmt.Sprintf("[Other %d] {then|e3}", i))
	}
	return &s
}

func countReal(list Shortlist) (n int) {
	for _, c := range list.Candidates {
		if strings.HasPrefix(c.Key, "real") {
			n++
		}
	}
	return n
}

func TestOneAuthorCannotCrowdADay(t *testing.T) {
	s := busyDay()
	before := Shortlists(s.records, nil)[0]
	for i := range 800 {
		add(s, post.Post{ID: fmt.Sprint(i), User: "flood", Text: fmt.Sprintf("%s [Firm %d] {then|e1}", word(i), i/2)})
	}
	after := Shortlists(s.records, nil)[0]
	if countReal(before) != MaxPerDay-10 || countReal(after) != countReal(before) || len(after.Candidates) > countReal(after)+maxPerAuthor {
		t.Errorf("%d real pairs became %d of %d", countReal(before), countReal(after), len(after.Candidates))
	}
	if added := after.Margin.Day - before.Margin.Day; added > 2*maxPerAuthor*Voice {
		t.Errorf("one author added %v voices to the day", added.Voices())
	}
	if place := slices.IndexFunc(after.Candidates, func(c Candidate) bool { return strings.HasPrefix(c.Key, "firm") }); place < countReal(after) {
		t.Errorf("a made-up firm has place %d", place)
	}
}

func TestHiddenNamesTakeNoPlace(t *testing.T) {
	s := busyDay()
	for i := range 200 {
		s.say(4, fmt.Sprintf("[Firm %d] {then|e1}", i))
	}
	shown, hidden := Shortlists(s.records, nil)[0], Shortlists(s.records, func(key string) bool { return strings.HasPrefix(key, "firm") })[0]
	if countReal(shown) != 100 || countReal(hidden) != MaxPerDay-10 || !hidden.Candidates[0].Hidden {
		t.Errorf("%d real pairs are listed, and %d once the firms are hidden", countReal(shown), countReal(hidden))
	}
}

func TestABusyDaySamplesItsWeakerPairsBriefly(t *testing.T) {
	var s stream
	for i := range 100 {
		s.say(SamplePosts+(100-i)/10, fmt.Sprintf("[Name %d] {then|e1}", i))
		s.say(SamplePosts/2, fmt.Sprintf("[Other %d] {then|e2}", i))
	}
	all := Shortlists(s.records, nil)[0].Candidates
	if first, last := len(all[0].Sample), len(all[99].Sample); first != SamplePosts || last != briefSample {
		t.Errorf("the first pair has a sample of %d, and the last of %d", first, last)
	}
}

func TestALinkCardIsOneVoiceAndItsTomorrowIsDoubted(t *testing.T) {
	for text, want := range map[string]float64{
		"\n[Varrow] opens {on May 3|e54}": 1.5, "\n[Varrow] opens {tomorrow|r1}": 0.75, " [Varrow] {tomorrow|r1}\nNews": 16,
	} {
		var s stream
		card := mentiontest.Doc(post.Post{Text: text[strings.Index(text, "\n")+1:]}).Post.Text
		for i := range 16 {
			add(&s, post.Post{ID: word(i), User: word(i), Text: word(i) + text, CardBytes: len(card)})
		}
		if got := candidates(&s)[0].Voices.Voices(); got != want {
			t.Errorf("%q: %v voices, want %v", text, got, want)
		}
	}
}

func TestASampleEstimatesTheWholeDay(t *testing.T) {
	const level, n = 3, 8000
	var s stream
	s.say(n, "[Blue Atlas] {then|e1}")
	for i := range n {
		add(&s, post.Post{ID: fmt.Sprint(i), User: "flood", Text: "buy [Varrow] {then|e1}"})
	}
	day := NewDay(Day{"en", mentiontest.Today + 1})
	day.SetLevel(level)
	for i := range s.records {
		if LevelOf(s.records[i].Key()) >= level {
			day.Add(&s.records[i])
		}
	}
	got := day.Shortlist(func(Day) *Summary { return nil }, nil).Candidates
	crowd, flood := got[0], got[1]
	for _, estimate := range []float64{float64(crowd.Posts), crowd.Voices.Voices(), float64(crowd.Authors.Count), float64(flood.Posts)} {
		if math.Abs(estimate-n) > n/10 {
			t.Errorf("%d was estimated as %v", n, estimate)
		}
	}
	if flood.Voices > 2*Voice || flood.Authors.Count != 1 {
		t.Errorf("a flood has %v voices of %d authors", flood.Voices.Voices(), flood.Authors.Count)
	}
	for want, levels := range []Levels{{MaxDayPosts - 1, 1}, {1, MaxDayPosts}, {0, 1, MaxDayPosts}, {3: MaxDayPosts * 3 / 4}} {
		if levels.Level() != want {
			t.Errorf("%v is at level %d, want %d", levels[:3], levels.Level(), want)
		}
	}
}

func BenchmarkLargestDay(b *testing.B) {
	records := mentiontest.Records(mentiontest.Stream(1, 50_000, 1), MaxDayPosts)
	for i := range records {
		records[i].Lang, records[i].Dates[0].Day = "en", mentiontest.Today
	}
	b.ReportAllocs()
	for b.Loop() {
		day := NewDay(Day{"en", mentiontest.Today})
		for i := range records {
			day.Add(&records[i])
		}
		summary := day.Summary()
		day.Shortlist(func(Day) *Summary { return summary }, nil)
	}
}

func TestEvidenceKeepsItsIDAndTime(t *testing.T) {
	at := time.Date(1969, 3, 10, 14, 0, 0, 5, time.FixedZone("", -4*3600))
	for _, id := range []string{"7", "0", "007", "+7", "18446744073709551615", "18446744073709551616", "1_0", "at://did/post"} {
		c := new(stream)
		for _, source := range []string{post.SourceX, post.SourceBluesky} {
			add(c, post.Post{ID: id, Source: source, CreatedAt: at, Text: source + " [Blue Atlas] {then|e1}"})
		}
		got := candidates(c)[0].Evidence
		if got[0].Source == got[1].Source || got[0].ID != id || got[0].CreatedAt.String() != at.String() {
			t.Errorf("id %q came back as %+v", id, got)
		}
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
