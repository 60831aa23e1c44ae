package settings

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twical/internal/namekey"
)

func keysOf(names []string) map[string]bool {
	keys := make(map[string]bool, len(names))
	for _, name := range names {
		keys[namekey.Of(name)] = true
	}
	return keys
}

// Hide adds the names that are not yet hidden in some spelling.
func (s *Settings) Hide(names ...string) error {
	hidden := keysOf(s.Hidden)
	for _, name := range names {
		key := namekey.Of(name)
		if key == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
			return fmt.Errorf("%.60q is not a name: it needs a letter or a digit, in UTF-8, and no control characters", name)
		}
		if !hidden[key] {
			s.Hidden, hidden[key] = append(s.Hidden, name), true
		}
	}
	return nil
}

// Unhide takes names, in any spelling, out of the hidden ones.
func (s *Settings) Unhide(names ...string) {
	shown := keysOf(names)
	s.Hidden = slices.DeleteFunc(s.Hidden, func(name string) bool { return shown[namekey.Of(name)] })
}

// HidesName returns the test of whether a name, in any spelling, is hidden.
func (s *Settings) HidesName() func(name string) bool {
	hidden := keysOf(s.Hidden)
	return func(name string) bool { return hidden[namekey.Of(name)] }
}
