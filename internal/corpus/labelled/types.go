package labelled

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"twical/internal/corpus"
)

// layer is what the spans of a type teach.
type layer uint8

const (
	entities layer = iota
	events
	neither
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func layerOf(spanType string) layer {
	switch separators.Replace(strings.ToLower(spanType)) {
	case "event", "events", "eventphrase", "trigger":
		return events
	case "date", "time", "cardinal", "ordinal", "money", "percent", "quantity": // the values of OntoNotes
		return neither
	}
	return entities
}

// addTyped adds a post whose spans have types, as annotation tools give them.
func (r *reader) addTyped(e corpus.Example, spans []span) {
	for _, s := range spans {
		r.types[s.kind]++
		switch layerOf(s.kind) {
		case entities:
			e.Entities = append(e.Entities, s.bytes)
		case events:
			e.Events = append(e.Events, s.bytes)
		case neither:
		}
	}
	r.typed, r.posts = append(r.typed, len(r.posts)), append(r.posts, e)
}

func (r *reader) typesOf(l layer) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.types)), func(t string) bool { return layerOf(t) != l })
}

// markLabelledLayers takes a layer as labelled in every typed post if the file has a span of it.
// So a file of names alone does not teach that its posts have no event phrase.
func (r *reader) markLabelledLayers() {
	hasEntities, hasEvents := len(r.typesOf(entities)) > 0, len(r.typesOf(events)) > 0
	for _, i := range r.typed {
		e := &r.posts[i]
		if hasEntities && e.Entities == nil {
			e.Entities = []corpus.Range{}
		}
		if hasEvents && e.Events == nil {
			e.Events = []corpus.Range{}
		}
	}
}

func (r *reader) typeNotes() (notes []string) {
	for l, note := range [...]string{
		entities: "entity types are ignored, since the tagger marks names without types: %q",
		events:   "read as event phrases: %q",
		neither:  "left out, as neither names nor event phrases: %q",
	} {
		types := slices.DeleteFunc(r.typesOf(layer(l)), func(t string) bool { return t == "" || strings.EqualFold(t, "entity") })
		if len(types) > 0 {
			notes = append(notes, fmt.Sprintf(note, types[:min(len(types), 20)]))
		}
	}
	return notes
}
