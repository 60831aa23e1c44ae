package describe

import (
	"slices"
	"strings"
	"unicode"

	"twical/internal/count"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/mention"
	"twical/internal/namekey"
	"twical/internal/namekind"
)

// Place returns where the event takes place, or "" unless most of the posts that give a place agree.
// A moved event keeps the place of its old day until the posts about its new day agree on one.
func (desc *Description) Place() string {
	place := desc.placeIn(desc.Posts)
	if old := desc.Left(); place == "" && old != nil {
		return desc.placeIn(old.Sample())
	}
	return place
}

func (desc *Description) placeIn(posts []count.Sampled) string {
	var places []mention.Place // of all posts; one post may give a venue and its town
	givers := 0
	for _, p := range posts {
		before := len(places)
		for _, place := range p.Places {
			hidden := desc.HidesPlace != nil && desc.HidesPlace(place.Key)
			if !hidden && !desc.isInLead(place) && !lexicon.IsObscene(namekey.Words(place.Text), false) {
				places = append(places, place)
			}
		}
		givers += min(len(places)-before, 1)
	}
	best, _ := mostAgreed(places, func(a, b mention.Place) bool { return a.Key == b.Key })
	places = slices.DeleteFunc(places, func(p mention.Place) bool { return p.Key != best.Key })
	if len(places) < minAgreeing || 2*len(places) <= givers || !desc.speaksForAll(len(places), posts) {
		return ""
	}
	spelling, _ := mostAgreed(places, func(a, b mention.Place) bool { return a.Text == b.Text })
	if !desc.mayBePlace(spelling.Text) {
		return ""
	}
	return strings.Join(strings.Fields(spelling.Text), " ")
}

// mayBePlace reports whether a name can be where the event takes place. A channel or a film cannot. What is
// released or broadcast has no place but a venue: in "she stars in Starfall Harbor", the name is the work's.
func (desc *Description) mayBePlace(name string) bool {
	if slices.Contains([]string{"Movie", "TV", "AlbumRelease", "VideoGameRelease"}, desc.Type) {
		return slices.ContainsFunc(namekey.Words(name), func(w string) bool { return lexicon.Is(w, spec.Venue) })
	}
	kinds := desc.kinds.Of(name)
	return kinds.Sum(namekind.Medium, namekind.Work, namekind.Product) <= 0.5
}

// isInLead reports whether a supposed place is the lead's name. In a script without capitals it may
// also be one word of that name, which only looks as if it had the ending of a place.
func (desc *Description) isInLead(place mention.Place) bool {
	return desc.Lead.Name.Has(place.Key) || !strings.ContainsFunc(place.Text, unicode.IsUpper) && strings.Contains(desc.Lead.Text, place.Text)
}
