package rank

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/shared/calendar"
	"twical/shared/post"
)

// All posts and names in these tests are invented.

// world is some chatter about other things, to which a test adds posts.
type world struct {
	records []mention.Record
	hidden  []string
}

func newWorld() *world {
	w := &world{}
	for day := range 40 {
		for i := range 6 {
			w.say(2, day-i%3, fmt.Sprintf("[Chatter%d] *see* {then|r%d}", day*6+i, day))
		}
	}
	return w
}

// say adds n posts that were written on a day, each by another author in other words.
func (w *world) say(n, day int, text string) *world {
	for range n {
		w.add(day, post.Post{User: w.word(), Text: w.word() + " " + text + " " + w.word() + " " + w.word()})
	}
	return w
}

func (w *world) add(day int, p post.Post) {
	p.ID, p.CreatedAt = w.word(), (mentiontest.Today + post.Day(day)).Time().Add(time.Hour)
	r, _ := mention.FromDoc(mentiontest.Doc(p))
	w.records = append(w.records, r)
}

// word returns a word that no earlier post has.
func (w *world) word() string {
	n := rune(len(w.records))
	return string([]rune{'q', 'a' + n%26, 'a' + n/26%26, 'a' + n/676})
}

// entries returns what the test's own posts gave, best first.
func (w *world) entries() []calendar.Detail {
	o := Options{Types: eventtype.Shipped(), HiddenNames: w.hidden}
	lists := count.Shortlists(w.records, o.Hides())
	details := Rank(lists, count.DaysOf(lists), o)
	slices.SortStableFunc(details, func(a, b calendar.Detail) int { return cmp.Compare(b.Score, a.Score) })
	return slices.DeleteFunc(details, func(d calendar.Detail) bool { return strings.HasPrefix(d.Entity, "Chatter") })
}

// want checks the entries, each written as "entity day[-until] [+related...]".
func (w *world) want(t *testing.T, want ...string) []calendar.Detail {
	t.Helper()
	var got []string
	details := w.entries()
	for _, d := range details {
		line := fmt.Sprint(d.Entity, " ", int(d.Date-mentiontest.Today))
		if d.Until != nil {
			line += fmt.Sprint("-", int(*d.Until-mentiontest.Today))
		}
		got = append(got, strings.Join(append([]string{line}, d.Related...), " +"))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("entries are %q, want %q", got, want)
	}
	return details
}

func TestAliasesMakeOneEntry(t *testing.T) {
	for _, c := range []struct{ common, other, want string }{
		{"[Voss]", "[Mira Voss]", "Mira Voss 10"},
		{"[Mira Voss]", "[Senator Voss]", "Mira Voss 10 +Senator Voss"},
		{"[Clean Rivers Act]", "[CRA]", "Clean Rivers Act 10 +CRA"},
		{"[miners day]", "[Miner's Day]", "Miner's Day 10"},
		{"#KiteFest", "[Kite Fest]", "Kite Fest 10"},
		{"[Varrowgate]", "[Varowgate]", "Varrowgate 10 +Varowgate"},
		{"[National Aviation Day]", "[National Av Day]", "National Aviation Day 10 +National Av Day"},
		{"[കോഴിമലയിൽ]", "[കോഴിമല]", "കോഴിമല 10"},
	} {
		w := newWorld().say(9, 8, c.common+" {then|e10}").say(4, 8, c.other+" {then|e10}")
		if d := w.want(t, c.want)[0]; d.Posts != 13 || d.Authors != 13 {
			t.Errorf("%s: %d posts by %d authors, want 13", c.want, d.Posts, d.Authors)
		}
	}
}

func TestARareFullNameJoinsItsShortForms(t *testing.T) {
	newWorld().say(12, 8, "[Voss] {then|e10}").say(8, 8, "[MAV] {then|e10}").say(3, 8, "[Mira Ann Voss] {then|e10}").want(t, "Mira Ann Voss 10 +MAV")
}

func TestLikeNamesStayApart(t *testing.T) {
	for _, names := range [][2]string{
		{"Mira Voss", "Mira Kell"}, {"Gravel Cup 2", "Gravel Cup 21"}, {"National Kite Day", "National Soup Day"},
		{"Varrow", "Var"}, {"Kite Festival 2025", "Kite Festival 2026"},
	} {
		newWorld().say(9, 8, "["+names[0]+"] {then|e10}").say(5, 8, "["+names[1]+"] {then|e10}").want(t, names[0]+" 10", names[1]+" 10")
	}
}

func TestAPostWithTwoFormsCountsOnce(t *testing.T) {
	w := newWorld().say(6, 8, "[Clean Rivers Act] {then|e10}").say(3, 8, "[Clean Rivers Act] or [CRA] {then|e10}").say(2, 8, "[CRA] {then|e10}")
	if d := w.want(t, "Clean Rivers Act 10 +CRA")[0]; d.Posts != 11 || d.Authors != 11 {
		t.Errorf("%d posts by %d authors, want 11", d.Posts, d.Authors)
	}
}

func TestNamesOfOneEventMakeOneEntry(t *testing.T) {
	w := newWorld().say(8, 8, "[Okoro] *fights* [Lindqvist] {then|e10}").say(6, 7, "[Okoro] {then|e10}").
		say(3, 8, "[Lindqvist] {then|e10}").say(5, 8, "[Blue Atlas] {then|e10}")
	d := w.want(t, "Okoro 10 +Lindqvist", "Blue Atlas 10")[0]
	if id := EntryID("en", "lindqvist", d.Date); !slices.Equal(d.MergedIDs, []string{id}) || d.ID != EntryID("en", "okoro", d.Date) {
		t.Errorf("id %s with %v merged", d.ID, d.MergedIDs)
	}
}

func TestNamesInTheSameWordsMakeOneEntry(t *testing.T) {
	w := newWorld().say(9, 8, "[Blue Atlas] concert tickets {then|e10}").say(8, 8, "[Neon Herons] concert tickets {then|e10}")
	for i := range 21 {
		name := []string{"[Clean Water Bill]", "[HB 12]"}[i/12]
		w.say(1, 8, fmt.Sprintf("%s protects %s rivers %[2]sa lakes %[2]sb wetlands {then|e10}", name, w.word()))
	}
	w.want(t, "Blue Atlas 10", "Neon Herons 10", "Clean Water Bill 10 +HB 12")
}

func TestAFewSharedPostsAndWordsMakeOneEntry(t *testing.T) {
	w := newWorld().say(20, 8, "[Voss] primary debate {then|e10}").say(11, 8, "[Kell] primary debate {then|e10}")
	w.want(t, "Voss 10", "Kell 10")
	w.say(1, 8, "[Voss] and [Kell] {then|e10}").want(t, "Voss 10 +Kell")
}

func TestOneAnnouncementOfAKnownNameIsAnEntry(t *testing.T) {
	known := func() *world {
		w := newWorld()
		for day := range 5 {
			w.say(1, 2*day, fmt.Sprintf("[Blue Atlas] {today|r%d}", 2*day))
		}
		return w
	}
	const announcement = "[Blue Atlas] *tour* {April 9|e30}"
	known().say(1, 20, announcement).want(t, "Blue Atlas 30")
	newWorld().say(1, 20, announcement).want(t)
	known().say(1, 31, announcement).want(t)
	for _, text := range []string{
		"[Blue Atlas] *tour* {Friday|w30}", "[Blue Atlas] *sneezes* {April 9|e30}", "RT @a: " + announcement,
		"a tribute to [Blue Atlas] *tour* {April 9|e30}", "[Blue Atlas] *tour* {April 9|e30} or {April 12|e33}",
	} {
		w := known()
		w.add(20, post.Post{Text: text})
		w.want(t)
	}
}

func TestAWellKnownActIsShownForItsRareVenue(t *testing.T) {
	w := newWorld().say(3, 8, "[Blue Atlas] at [Amber Hall] {then|e10}")
	for day := 20; day < 120; day++ {
		w.say(1, day, fmt.Sprintf("[Blue Atlas] {today|r%d}", day))
	}
	w.want(t, "Blue Atlas 10 +Amber Hall")
}

func TestAHolidaysPhraseIsNotItsPostsChatter(t *testing.T) {
	w := newWorld().say(9, 8, "*bought* socks for {Happy Kite Day|h10}")
	if d := w.want(t, "Kite Day 10")[0]; d.Phrase != "holiday" {
		t.Errorf("the phrase is %q", d.Phrase)
	}
	if d := w.say(3, 8, "*celebrate* {Happy Kite Day|h10}").want(t, "Kite Day 10")[0]; d.Phrase != "celebrate" {
		t.Errorf("the phrase is %q", d.Phrase)
	}
}

func TestAnActHeadsItsVenue(t *testing.T) {
	newWorld().say(10, 8, "[Blue Atlas] at [Amber Hall] {then|e10}").say(2, 8, "at [Amber Hall] {then|e10}").want(t, "Blue Atlas 10 +Amber Hall")
}

func TestEchoes(t *testing.T) {
	t.Run("the day after", func(t *testing.T) {
		w := newWorld().say(8, 10, "[Ida Brenn] *died* {today|r10}").say(4, 11, "[Ida Brenn] *died* {Friday|w10}").
			say(4, 12, "[Ida Brenn] *died* {March 20|e10}").say(20, 11, "sad about [Ida Brenn] {today|r11}")
		if d := w.want(t, "Ida Brenn 10")[0]; !slices.Contains(d.MergedIDs, EntryID("en", "idabrenn", d.Date+1)) {
			t.Errorf("the echo's id is not among %v", d.MergedIDs)
		}
	})
	t.Run("a week off", func(t *testing.T) {
		newWorld().say(15, 10, "[Ida Brenn] {today|r10}").say(6, 11, "[Ida Brenn] {Friday|g17}").want(t, "Ida Brenn 10")
	})
	t.Run("a week later by its date", func(t *testing.T) {
		newWorld().say(15, 10, "[Ida Brenn] {today|r10}").say(6, 11, "[Ida Brenn] {March 27|e17}").want(t, "Ida Brenn 10", "Ida Brenn 17")
	})
	t.Run("a range is a run", func(t *testing.T) {
		newWorld().say(8, 2, "[Kite Fest] {March 20-23|e10,11,12,13}").say(9, 11, "[Kite Fest] {today|r11}").want(t, "Kite Fest 10-13")
	})
	t.Run("two planned days are a run", func(t *testing.T) {
		newWorld().say(6, 7, "[Kite Fest] {Friday|w10}").say(9, 7, "[Kite Fest] {Saturday|w11}").want(t, "Kite Fest 10-11")
	})
	t.Run("a tour's nights stay apart", func(t *testing.T) {
		newWorld().say(9, 7, "[Blue Atlas] in [Varrow] {Friday|w10}").say(6, 7, "[Blue Atlas] in [Dunmere] {Saturday|w11}").
			want(t, "Blue Atlas 10 +Varrow", "Blue Atlas 11 +Dunmere")
	})
}

// Each doubtful entity has twice the posts of a plain event, and must rank below it.
func TestDoubtfulEntitiesRankLow(t *testing.T) {
	for name, say := range map[string]func(w *world){
		"a date word in a name":  func(w *world) { w.say(16, 9, "[{Sunday|g12} Adeyo]") },
		"a weekday before it":    func(w *world) { w.say(16, 9, "{Sunday|g12} [Adeyo] *quits*") },
		"a title in quotes":      func(w *world) { w.say(16, 9, `[Adeyo] *wrote* "{Friday|g10}"`) },
		"a title like a holiday": func(w *world) { w.say(16, 9, "[Adeyo] *sang* {Easter|h26}") },
		"a site":                 func(w *world) { w.say(16, 9, "*news* {tomorrow|r10} via [Adeyo]") },
		"an everyday name": func(w *world) {
			for day := 3; day < 18; day++ {
				w.say(6, day, fmt.Sprintf("[Adeyo] *plays* {today|r%d}", day))
			}
			w.say(10, 10, "[Adeyo] *plays* {today|r10}")
		},
		"one author": func(w *world) {
			for range 2000 {
				w.add(9, post.Post{User: "bot", Text: w.word() + " [Adeyo] *launches* {tomorrow|r10} " + w.word()})
			}
		},
		"one text": func(w *world) {
			for i := range 2000 {
				w.add(9, post.Post{User: w.word(), Text: fmt.Sprint("[Adeyo] *launches* {tomorrow|r10} https://example.com/", i)})
			}
		},
	} {
		w := newWorld().say(8, 19, "[Blue Atlas] *plays* {tomorrow|r20}")
		say(w)
		entries := slices.DeleteFunc(w.entries(), func(d calendar.Detail) bool { return d.Entity == "Easter" })
		if entries[0].Entity != "Blue Atlas" {
			t.Errorf("%s: %s leads with %v", name, entries[0].Entity, entries[0].Score)
		}
	}
}

func TestNamesAreShownWhole(t *testing.T) {
	for text, want := range map[string]string{
		"President [Voss] {then|e10}":            "Voss 10",
		"#NationalKiteDay {then|e10}":            "National Kite Day 10",
		"kite fans, #nationalkiteday {then|e10}": "National Kite Day 10",
		"kite fans, #kiteholiday {then|e10}":     "Kite Holiday 10",
		"#varrowgate {then|e10}":                 "varrowgate 10",
		"{Happy Kite Day|h10}":                   "Kite Day 10",
	} {
		w := newWorld().say(6, 8, text)
		w.hidden = []string{w.want(t, want)[0].Entity}
		w.want(t)
	}
}

func TestThePhraseTells(t *testing.T) {
	for want, others := range map[string][]string{
		"concert":  {"*concert*"},
		"released": {"*released*", "*released*", "*releases*", "*tripped*", "*tripped*"},
		"festival": {"festival tickets", "festival tickets"},
	} {
		w := newWorld().say(10, 8, "*see* [Blue Atlas] {then|e10}").say(5, 8, "*watching* [Blue Atlas] {then|e10}")
		for _, text := range others {
			w.say(2, 8, "[Blue Atlas] "+text+" {then|e10}")
		}
		if d := w.want(t, "Blue Atlas 10")[0]; d.Phrase != want || d.Phrases[0] != (calendar.PhraseCount{Phrase: "see", Posts: 10}) {
			t.Errorf("phrase %q of %v, want %q", d.Phrase, d.Phrases, want)
		}
	}
}

func TestEvidencePutsIndependentPostsFirst(t *testing.T) {
	w := newWorld().say(2, 8, "[Blue Atlas] {then|e10}")
	independent := []string{w.records[len(w.records)-1].ID, w.records[len(w.records)-2].ID}
	for range 6 {
		w.add(8, post.Post{User: w.word(), Text: "RT @a: [Blue Atlas] {then|e10}"})
	}
	d := w.want(t, "Blue Atlas 10")[0]
	gone := d.Evidence[0].ID
	FillEvidence(&d, func(key mention.PostKey) (string, string, bool) { return "text", "", key != mention.KeyOf("", gone) })
	if first := d.Evidence[0]; len(d.Evidence) != 2 || first.ID == gone || first.Text != "text" ||
		!slices.Contains(independent, gone) || !slices.Contains(independent, first.ID) {
		t.Errorf("evidence is %+v after deleting %s", d.Evidence, gone)
	}
}
