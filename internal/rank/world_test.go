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
	"twical/internal/nlp/doc"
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
// Each of marks then adds to a post what the marks in a text cannot say.
func (w *world) say(n, day int, text string, marks ...func(*doc.Doc)) *world {
	for range n {
		w.add(day, post.Post{User: w.word(), Text: w.word() + " " + text + " " + w.word() + " " + w.word()}, marks...)
	}
	return w
}

func (w *world) add(day int, p post.Post, marks ...func(*doc.Doc)) {
	p.ID, p.CreatedAt = w.word(), (mentiontest.Today + post.Day(day)).Time().Add(time.Hour)
	d := mentiontest.Doc(p)
	for _, mark := range marks {
		mark(d)
	}
	r, _ := mention.FromDoc(d)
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

// want checks the entries in any order, each written as "entity day[-until] [status] [+related...]".
func (w *world) want(t *testing.T, want ...string) []calendar.Detail {
	t.Helper()
	var got []string
	details := w.entries()
	for _, d := range details {
		line := fmt.Sprint(d.Entity, " ", int(d.Date-mentiontest.Today))
		if d.Until != nil {
			line += fmt.Sprint("-", int(*d.Until-mentiontest.Today))
		}
		if d.Status != calendar.Scheduled {
			line += " " + string(d.Status)
		}
		got = append(got, strings.Join(append([]string{line}, d.Related...), " +"))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Fatalf("entries are %q, want %q", got, want)
	}
	return details
}

// stating gives a post's dates their statuses, in order.
func stating(statuses ...doc.Status) func(*doc.Doc) {
	return func(d *doc.Doc) {
		for i, status := range statuses {
			d.Dates[i].Status = status
		}
	}
}

func withSense(sense doc.Sense) func(*doc.Doc) { return func(d *doc.Doc) { d.Dates[0].Sense = sense } }

// at gives a post's date a time of day, with its zone's hours from UTC if there is one.
func at(hour int16, zone ...int16) func(*doc.Doc) {
	return func(d *doc.Doc) {
		d.Dates[0].Clock = doc.Clock{Minute: hour * 60, HasTime: true}
		for _, hours := range zone {
			d.Dates[0].Clock.Offset, d.Dates[0].Clock.HasOffset = hours*60, true
		}
	}
}

// lastNameIsPlace marks a post's last entity as where its event takes place.
func lastNameIsPlace(d *doc.Doc) { d.Places = d.Entities[len(d.Entities)-1:] }

func inLanguage(tag string) func(*doc.Doc) { return func(d *doc.Doc) { d.Lang = tag } }

func phrasesAreVerbs(d *doc.Doc) {
	d.POS = slices.Repeat([]string{"NNP"}, len(d.Tokens))
	for _, span := range d.Events {
		d.POS[span.First] = "VBD"
	}
}
