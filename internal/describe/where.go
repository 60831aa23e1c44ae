package describe

import (
	"slices"
	"strings"

	"twical/internal/lexicon"
	"twical/internal/mention"
	"twical/internal/namekey"
)

// Place returns where the event takes place, or "" unless most of the posts that give a place agree.
func (desc *Description) Place() string {
	var places []mention.Place // of all posts; one post may give a venue and its town
	givers := 0
	for _, p := range desc.Posts {
		before := len(places)
		for _, place := range p.Places {
			hidden := desc.HidesPlace != nil && desc.HidesPlace(place.Key)
			if !hidden && !desc.takesPart(place.Key) && !lexicon.IsObscene(namekey.Words(place.Text), false) {
				places = append(places, place)
			}
		}
		givers += min(len(places)-before, 1)
	}
	best, _ := mostAgreed(places, func(a, b mention.Place) bool { return a.Key == b.Key })
	places = slices.DeleteFunc(places, func(p mention.Place) bool { return p.Key != best.Key })
	if len(places) < minAgreeing || 2*len(places) <= givers || !desc.speaksForAll(len(places), desc.Posts) {
		return ""
	}
	spelling, _ := mostAgreed(places, func(a, b mention.Place) bool { return a.Text == b.Text })
	return strings.Join(strings.Fields(spelling.Text), " ")
}

// takesPart reports whether an entity is the lead, or more likely than not another main participant.
func (desc *Description) takesPart(key string) bool {
	return desc.Lead.Name.Has(key) || slices.ContainsFunc(desc.Others, func(o NameOption) bool { return o.LogOdds > 0 && o.Name.Has(key) })
}
