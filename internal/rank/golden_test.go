package rank

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/mention/mentiontest"
	"twical/internal/merge"
	"twical/internal/ml/logistic"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/sample"
	"twical/internal/score"
	"twical/shared/post"
)

var update = flag.Bool("update", false, "rewrite the golden files, after a change to the models or the rules")

// tagged returns the records that the shipped taggers make of some posts.
func tagged(posts []post.Post) []mention.Record {
	var batch mention.Batch
	batch.Add(posts, nlp.Shipped().NewTagger(nlp.Options{}).TagAllDated, mentiontest.Today.Time().AddDate(1, 0, 0))
	return batch.Records
}

func storiesOf(lists []count.Shortlist) (stories []*merge.Story) {
	merger := merge.New(lists)
	for _, day := range count.DaysOf(lists) {
		stories = append(stories, merger.Stories(day)...)
	}
	return stories
}

func wantGolden(t *testing.T, name string, got []byte) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, got, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("%s has changed. Run 'go test ./internal/rank -run Golden -update', and read its diff", path)
	}
}

func TestGoldenCalendarOfTheSample(t *testing.T) {
	lists := count.Shortlists(tagged(sample.Posts()), nil)
	var lines bytes.Buffer
	for _, d := range Rank(lists, count.DaysOf(lists), Options{Types: eventtype.Shipped()}) {
		fmt.Fprintf(&lines, "%s | %s | %s, %s, %s | %d posts, confidence %.2f, score %.1f | %s\n", d.Date, d.Title, d.Entity, d.Phrase, d.Type,
			d.Posts, d.Confidence, d.Score, strings.Join(strings.Fields(fmt.Sprint(d.Status, " ", d.Time, " ", d.Offset, " ", d.Place)), " "))
	}
	wantGolden(t, "sample-calendar.txt", lines.Bytes())
}

// unusual returns posts that have the features which the sample lacks.
func unusual() []mention.Record {
	w := newWorld()
	for _, text := range []string{
		"[Up] *sneezes* {the 1st|d22}", "[kite club] {then|e11} https://example.com/ #one #two #three #four", "#SaveOurPier {then|e12}",
		"#PMKiteFest #Xy {then|e13}", "[Happy Senator News] {then|e14}", "[City Council] *gave up* {then|e15} throwback forecast",
		"my [North Varrow Annual Kite Road] {then|e-400}", "via [Dunmere] {then|e200}", "in [Quillon] {then|e24}", "[Varrow Fest] {range|e30,31,32}",
		"{Lanternmas|h26} with [Adeyo]", "Senator [Voss] {then|e16}", "Great [Wexcombe] {then|e17}", "@friend today @VarrowZoo *opens* {then|e18}",
		"[मेला] {then|e19}", "[Pellam Hall] {then|e20}" + strings.Repeat(" la", 30), "$TSB {then|e21}", "[Kite Day] {then|e23}",
	} {
		w.say(3, 8, text)
	}
	w.say(12, 8, "[Kite Day] {then|e33}").say(3, 8, "[Okoro] {then|e3}", withSense(doc.Anniversary|doc.Stamp|doc.PrivatePlan))
	w.say(3, 8, "[Lindqvist] {then|r8}", func(d *doc.Doc) {
		d.Dates[0].Kind, d.Post.Bot, d.Post.RetweetOf, d.POS = doc.Implied, true, "1", slices.Repeat([]string{"NN"}, len(d.Tokens))
	})
	w.say(1, 8, "[Okoro] {then|e3}", stating(doc.Cancelled))
	w.add(8, post.Post{Text: "@friend [Adeyo] is at {Lanternmas|h26} [Voss]"})
	for day := range 20 {
		w.say(2, day, fmt.Sprintf("[Bean Barn] {today|r%d}", day))
	}
	return w.records
}

// Every feature has its sum in the golden file, so that switching one off fails this test.
func TestGoldenFeatures(t *testing.T) {
	models, sums := Shipped(), map[string]float64{}
	add := func(model string, features logistic.Vector) {
		for _, f := range features {
			feature, _, _ := strings.Cut(f.Name, logistic.CaseMark)
			sums[model+": "+feature] += f.Value
		}
	}
	describer := models.Describer(eventtype.Shipped())
	for _, story := range slices.Concat(storiesOf(count.Shortlists(tagged(sample.Posts()), nil)), storiesOf(count.Shortlists(unusual(), nil))) {
		desc := describer.Describe(story)
		add("events", score.Features(desc))
		for _, o := range describer.TypedNameOptions(story) {
			add("names", o.Features)
		}
		for _, o := range describer.PhraseOptions(desc) {
			add("phrases", o.Features)
		}
	}
	var lines bytes.Buffer
	for model, m := range map[string]logistic.Model{"names": models.Names, "phrases": models.Phrases, "events": models.Events.Model} {
		for name := range m.Weights {
			feature, _, _ := strings.Cut(name, logistic.CaseMark)
			if _, seen := sums[model+": "+feature]; !seen {
				t.Errorf("no test post has the feature %q of the model of %s", name, model)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		fmt.Fprintf(&lines, "%s = %.2f\n", name, sums[name])
	}
	wantGolden(t, "feature-sums.txt", lines.Bytes())
}
