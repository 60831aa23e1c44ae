package rank

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/mention/mentiontest"
	"twical/internal/namekind"
	"twical/internal/sample"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Each doubtful entity has more posts than a plain event, and must rank below it.
func TestDoubtfulEntitiesRankLow(t *testing.T) {
	for name, say := range map[string]func(w *world){
		"a date word in a name":  func(w *world) { w.say(16, 9, "[{Sunday|g12} Adeyo]") },
		"a weekday before it":    func(w *world) { w.say(16, 9, "{Sunday|g12} [Adeyo] *quits*") },
		"a title in quotes":      func(w *world) { w.say(16, 9, `[Adeyo] *wrote* "{Friday|g10}"`) },
		"a title like a holiday": func(w *world) { w.say(16, 9, "[Adeyo] *sang* {Easter|h26}") },
		"a city":                 func(w *world) { w.say(9, 9, "*rain* in [Adeyo] {tomorrow|r10}") },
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
		w := newWorld().say(8, 19, "[Blue Atlas] *concert* {tomorrow|r20}")
		say(w)
		entries := slices.DeleteFunc(w.entries(), func(d calendar.Detail) bool { return d.Entity == "Easter" })
		if entries[0].Entity != "Blue Atlas" {
			t.Errorf("%s: %s leads with %v", name, entries[0].Entity, entries[0].Score)
		}
	}
}

// A new user's first file has nothing else in it, so that no day stands out.
func TestFivePostsAboutOneEventGiveItsEntry(t *testing.T) {
	for _, texts := range [][]string{{
		"Blue Atlas plays the Harbor Hall on March 20, got my tickets",
		"who else is going to the Blue Atlas concert on March 20?",
		"Blue Atlas live on March 20. Doors at 7",
		"I can't wait to see Blue Atlas on March 20",
		"Selling one ticket for Blue Atlas, March 20",
	}, {
		"Halcyon Labs launches its new phone tomorrow",
		"Big day tomorrow for Halcyon Labs",
		"The Halcyon Labs launch is tomorrow and the specs have leaked",
		"will Halcyon Labs finally unveil the folding model tomorrow?",
		"Tomorrow Halcyon Labs shows what it has been building",
	}} {
		var posts []post.Post
		for i, text := range texts {
			posts = append(posts, post.Post{ID: fmt.Sprint(i), User: fmt.Sprint("user", i), Lang: "en", Text: text, CreatedAt: mentiontest.Today.Time().Add(17 * time.Hour)})
		}
		lists := count.Shortlists(tagged(posts), nil)
		entries := Rank(lists, count.DaysOf(lists), Options{Types: eventtype.Shipped()})
		if len(entries) != 1 || entries[0].Confidence < 0.5 || !strings.Contains(texts[0], entries[0].Entity) {
			t.Errorf("%q and its like give %+v", texts[0], entries)
		}
	}
}

func TestOneAuthorPutsNothingInTheDefaultView(t *testing.T) {
	w := newWorld()
	for i := range 10 {
		w.add(8, post.Post{User: "forger", Text: fmt.Sprintf("%s [Zorvath Quill%d] *launches* {March 20|e10} %[1]s", w.word(), i/2)})
	}
	entries := w.entries()
	for _, d := range entries {
		if d.Confidence >= calendar.DefaultMinConfidence {
			t.Errorf("%s has the confidence %v", d.Entity, d.Confidence)
		}
	}
	if len(entries) == 0 {
		t.Error("the entries are not there for --all")
	}
}

func TestReasonsSayWhatSpeaksForAndAgainst(t *testing.T) {
	weightOf := func(w *world, words string) float64 {
		reasons := w.entries()[0].Reasons
		if !slices.IsSortedFunc(reasons, func(a, b calendar.Reason) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) }) {
			t.Errorf("the weightiest is not first in %v", reasons)
		}
		for _, r := range reasons {
			if strings.HasPrefix(r.Text, words) {
				return r.Weight
			}
		}
		return 0
	}
	if weight := weightOf(newWorld().say(3, 8, "[Anton Kell] *rally* {then|r10}"), "The posts agree"); weight <= 0 {
		t.Errorf("agreement weighs %v", weight)
	}
	if weight := weightOf(newWorld().say(3, 8, "via [Adeyo News] {then|e10}"), "The name may be a place"); weight >= 0 {
		t.Errorf("a source's name weighs %v", weight)
	}
}

func TestModelsLoadFromAFolder(t *testing.T) {
	dir := t.TempDir()
	if m, err := Load(dir); m != Shipped() || err != nil {
		t.Errorf("a folder without the file gives other models, or %v", err)
	}
	own, _ := (&Models{Version: formatVersion}).Marshal()
	for content, complaint := range map[string]string{string(own): "", "{": "not a ranking model", `{"version": 9}`: "version 9"} {
		if err := os.WriteFile(filepath.Join(dir, FileName), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if m, err := Load(dir); m == Shipped() || (err == nil) != (complaint == "") || !strings.Contains(fmt.Sprint(err), complaint) {
			t.Errorf("%q gives %v", content, err)
		}
	}
}

// judgedAs is a verdict that accepts one name and one phrase.
type judgedAs struct {
	date         bool
	name, phrase string
}

func (j judgedAs) DateIsRight() bool                { return j.date }
func (j judgedAs) NameIsRight(name string) bool     { return strings.HasPrefix(name, j.name) }
func (j judgedAs) PhraseIsRight(phrase string) bool { return phrase == j.phrase }

// The verdicts here are the opposite of the real ones, so only fitting can make the entries follow them.
func TestFittedModelsFollowTheirVerdicts(t *testing.T) {
	w := &world{}
	for day := range 40 {
		w.say(4, day, fmt.Sprintf("*sneeze* [Act%d] *concert* at [Hall%[1]d] {today|r%[1]d}", day)).say(4, day, fmt.Sprintf("[Fair%d] *festival* {then|e%[1]d}", day))
	}
	lists := count.Shortlists(w.records, nil)
	var judged []Judged
	for _, story := range storiesOf(lists) {
		judged = append(judged, Judged{story, judgedAs{len(story.Peak.Names) == 2, "Hall", "sneeze"}})
	}
	for _, d := range Rank(lists, count.DaysOf(lists), Options{Models: Fit(judged, nil, namekind.Shipped)}) {
		if isFair := strings.HasPrefix(d.Entity, "Fair"); isFair != (d.Confidence < 0.5) || !isFair && (d.Phrase != "sneeze" || d.Entity[0] != 'H') {
			t.Fatalf("%s, %s has the confidence %v", d.Entity, d.Phrase, d.Confidence)
		}
	}
}

func BenchmarkRank(b *testing.B) {
	lists := count.Shortlists(tagged(sample.Posts()), nil)
	entries := 0
	for b.Loop() {
		entries += len(Rank(lists, count.DaysOf(lists), Options{Types: eventtype.Shipped()}))
	}
	b.ReportMetric(float64(entries)/b.Elapsed().Seconds(), "entries/s")
}
