package rank

import (
	"slices"
	"strings"

	"twical/internal/lexicon"
	"twical/internal/namekey"
	"twical/shared/calendar"
)

// Withholds returns the test of whether a name or a phrase may not be shown as an example of a
// type, because no entry would show it.
func (o Options) Withholds() func(text string) bool {
	h := newHiding(o.HiddenNames)
	return func(text string) bool {
		return h.hidesText(text) || lexicon.IsObscene(namekey.Words(text), strings.HasPrefix(text, "#"))
	}
}

// ShownTypes takes the withheld examples out of some types, in place.
func (o Options) ShownTypes(types []calendar.Type) []calendar.Type {
	withheld := o.Withholds()
	for i := range types {
		t := &types[i]
		t.Phrases, t.Entities = slices.DeleteFunc(t.Phrases, withheld), slices.DeleteFunc(t.Entities, withheld)
	}
	return types
}
