package nlp_test

import (
	"slices"
	"strings"
	"testing"

	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/shared/post"
)

// The posts are invented.
func TestFindsWholeNames(t *testing.T) {
	tagger := nlp.Shipped().NewTagger(nlp.Options{})
	for text, want := range map[string][]string{
		"Watch the State of the Union Address tonight":                    {"State of the Union Address"},
		"Marrow & Moth plays Harbor Hall on Friday":                       {"Marrow & Moth", "Harbor Hall"},
		"Kettle & Crow opens on Friday":                                   {"Kettle & Crow"},
		"The House votes on the Clean Water and Safe Rivers Act tomorrow": {"House", "Clean Water and Safe Rivers Act"},
		"Tickets for Lanterns of the Deep go on sale tomorrow":            {"Lanterns of the Deep"},
		"is ChatGPT down": {"ChatGPT"},
		// Names of ordinary words, which only their capitals show.
		"Tickets for Marrow & Moth go on sale tomorrow":             {"Marrow & Moth"},
		"My sister says Needle & Thread is closing on Sunday":       {"Needle & Thread"},
		"Big news, Paper Moons release their new album on March 20": {"Paper Moons"},
		"Finally! Paper Moons release their new album on March 20":  {"Paper Moons"},
		"I think Quiet Engines play here on Friday":                 {"Quiet Engines"},
		// Capitals that show no name.
		"the shop is closed on Sat & Sun this week":  nil,
		"Good Morning to all of you out there today": nil,
		// The same links between two names.
		"Boston & Chicago get snow tomorrow":            {"Boston", "Chicago"},
		"Odessa Finchley of the Red Cross speaks today": {"Odessa Finchley", "Red Cross"},
	} {
		d := tagger.Tag(&post.Post{Lang: "en", Text: text})
		var got []string
		for _, name := range d.Entities {
			got = append(got, d.Text(name))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestKeepsAnOrdinaryFirstWordInANameThatOpensAPost(t *testing.T) {
	tagger, whole, all := nlp.Shipped().NewTagger(nlp.Options{}), 0, 0
	for first := range strings.FieldsSeq("Blue Red Silver Paper Iron Night Glass Wild Golden Little Northern Velvet Broken Electric") {
		for second := range strings.FieldsSeq("Atlas Harbor Pines Moons Orchard Foxes Lantern Meridian Tide Comet") {
			for _, rest := range []string{"will announce a tour on Friday", "plays tonight", "just announced a new album", "tickets go on sale Friday"} {
				d := tagger.Tag(&post.Post{Lang: "en", Text: first + " " + second + " " + rest})
				if all++; slices.Contains(d.Entities, doc.Span{First: 0, End: 2}) {
					whole++
				}
			}
		}
	}
	if whole < all*9/10 {
		t.Errorf("%d of %d names are whole", whole, all)
	}
}
