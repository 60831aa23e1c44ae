package entry

import (
	"slices"
	"strings"

	"twical/internal/namekey"
	"twical/shared/calendar"
)

// Hidden holds the keys of the entities that no answer may name.
type Hidden map[string]bool

// NewHidden returns the set of some names, in any spelling.
func NewHidden(names []string) Hidden {
	h := make(Hidden, len(names))
	for _, text := range names {
		h[namekey.Of(text)] = true
	}
	return h
}

func (h Hidden) has(text string) bool { return len(h) > 0 && h[namekey.Of(text)] }

// Remove returns the names that are not hidden. It does not change the list.
func (h Hidden) Remove(names []string) []string { return without(names, h.has) }

// Apply takes the hidden names out of an entry. It reports false if the entry itself is hidden.
func (h Hidden) Apply(e *calendar.Entry) bool {
	if h.has(e.Entity) || slices.ContainsFunc(e.Aliases, h.has) {
		return false
	}
	for _, related := range e.Related {
		if h.has(related) && strings.Contains(strings.ToLower(e.Title), strings.ToLower(related)) {
			e.Title = e.Entity
		}
	}
	e.Related = h.Remove(e.Related)
	if h.has(e.Place) {
		e.Place = ""
	}
	return true
}
