package publicity_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"twical/internal/nlp"
	"twical/internal/publicity"
	"twical/shared/post"
)

// rate returns the shipped model's rating of the last date of an invented post.
func rate(t *testing.T, text string) publicity.Rating {
	t.Helper()
	d := nlp.Shipped().NewTagger(nlp.Options{}).Tag(&post.Post{Text: text, Lang: "en", CreatedAt: time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)})
	if len(d.Dates) == 0 {
		t.Fatalf("%q has no date", text)
	}
	return (&publicity.Post{Doc: d}).Rate(publicity.Shipped, &d.Dates[len(d.Dates)-1])
}

func TestAnnouncementsAreRatedAbovePrivatePlans(t *testing.T) {
	for _, text := range []string{"Blue Atlas play Harbor Hall on March 13 at 8pm. Tickets on sale now", "Paper Moons comes out on Friday"} {
		if rating := rate(t, text); rating <= 0 {
			t.Errorf("%q is rated %d", text, rating)
		}
	}
	for _, text := range []string{"driving my sister to Dunmere tomorrow, so tired", "I had lunch with Mira yesterday"} {
		if rating := rate(t, text); rating >= 0 {
			t.Errorf("%q is rated %d", text, rating)
		}
	}
}

func TestWhichNameAPostHasMakesNoDifference(t *testing.T) {
	if a, b := rate(t, "Going to see Mira Voss in concert tomorrow"), rate(t, "Going to see Lena Kell in concert tomorrow"); a != b {
		t.Errorf("the ratings are %d and %d", a, b)
	}
}

func TestOnlyTheWordsAroundTheDateAreRead(t *testing.T) {
	const near = "and so the band will play a concert on March 13"
	far := func(word string) string { return strings.Repeat(word+" ", 100) + strings.Repeat("very ", 70) + near }
	if a, b := rate(t, far("tickets")), rate(t, far("homework")); a != b {
		t.Errorf("the ratings are %d and %d", a, b)
	}
}

func TestADatesRatingDoesNotDependOnThoseBefore(t *testing.T) {
	for _, between := range []string{" and ", strings.Repeat(" and so on", 40) + " "} {
		text := "Tickets for the show on March 13" + between + "my exam is on March 20, or March 21"
		d := nlp.Shipped().NewTagger(nlp.Options{}).Tag(&post.Post{Text: text, Lang: "en", CreatedAt: time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)})
		if len(d.Dates) != 3 {
			t.Fatalf("%q has %d dates", text, len(d.Dates))
		}
		reused := publicity.Post{Doc: d}
		for i := range d.Dates {
			fresh := publicity.Post{Doc: d}
			if got, want := reused.AppendFeatures(nil, &d.Dates[i]), fresh.AppendFeatures(nil, &d.Dates[i]); !slices.Equal(got, want) {
				t.Errorf("date %d of %q has other features after an earlier date", i, text)
			}
		}
	}
}
