package nlp_test

import (
	"slices"
	"testing"

	"twical/internal/nlp"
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
		"is ChatGPT down": {"ChatGPT"},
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
