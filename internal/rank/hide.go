package rank

import (
	"slices"

	"twical/internal/describe"
	"twical/internal/merge"
	"twical/internal/namekey"
)

// hiding tells which names a user has hidden.
type hiding struct {
	keys map[string]bool
	// lastWords end the hidden names of several words. People are often named by these alone.
	lastWords map[string]bool
}

func newHiding(names []string) hiding {
	h := hiding{map[string]bool{}, map[string]bool{}}
	for _, name := range names {
		h.keys[namekey.Of(name)] = true
		if words := merge.BareWords(name); len(words) > 1 {
			h.lastWords[words[len(words)-1]] = true
		}
	}
	return h
}

// Hides returns the test of whether an entity key is that of a hidden name, or nil if none is hidden.
func (o Options) Hides() func(entityKey string) bool {
	if len(o.HiddenNames) == 0 {
		return nil
	}
	keys := newHiding(o.HiddenNames).keys
	return func(key string) bool { return keys[key] }
}

// apply returns false if the event is about a hidden name. Otherwise it takes the hidden ones out
// of the event's other names. Hiding comes after merging, so that the rest of a hidden event does
// not come back as entries of its own.
func (h hiding) apply(desc *describe.Description) bool {
	if len(h.keys) == 0 {
		return true
	}
	isHiddenHead := func(o describe.NameOption) bool { return o.Name == desc.Peak.Head() && h.hides(o) }
	if h.hides(desc.Lead) || slices.ContainsFunc(desc.Others, isHiddenHead) {
		return false
	}
	desc.Others = slices.DeleteFunc(desc.Others, h.hides)
	desc.HidesPlace = func(key string) bool { return h.keys[key] }
	return true
}

// hides reports whether a name is hidden in any of its forms, or is the last word of a hidden name.
// Hiding "Mira Voss" takes "Voss" and "Senator Voss", but not a day's "Voss" that is short for "Ida Voss".
func (h hiding) hides(o describe.NameOption) bool {
	return h.hidesText(o.Text) || slices.ContainsFunc(o.Name.Forms, func(f *merge.Form) bool { return h.keys[f.Key] })
}

func (h hiding) hidesText(name string) bool {
	words := merge.BareWords(name)
	return h.keys[namekey.Of(name)] || len(words) == 1 && h.lastWords[words[0]]
}
