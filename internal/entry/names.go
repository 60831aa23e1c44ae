package entry

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"twical/internal/namekey"
	"twical/shared/calendar"
)

// NameHashes holds short hashes of an entry's names. With them, a reader who follows a name hears
// that its entry was removed, even when the name itself may not be kept.
type NameHashes []uint32

// hashAll gives all spellings of a name one hash, and a ticker with or without its "$", as a watch list takes them.
func hashAll(names []string) NameHashes {
	hashes := make(NameHashes, len(names))
	for i, name := range names {
		hashes[i] = uint32(xxh3.HashString(strings.TrimPrefix(namekey.Of(name), "$")))
	}
	return hashes
}

// HashNames returns the hashes of the names by which a watch list finds an entry.
func HashNames(e *calendar.Entry) NameHashes {
	return hashAll(slices.Concat([]string{e.Entity}, e.Related, e.Aliases))
}

// hashNamesAndWords adds the words of the entity, by which a search finds it.
func hashNamesAndWords(e *calendar.Entry) NameHashes {
	return append(HashNames(e), hashAll(strings.Fields(e.Entity))...)
}

// HashSet returns the hashes of the names that a reader asks for.
func HashSet(names []string) map[uint32]bool {
	set := make(map[uint32]bool, len(names))
	for _, name := range without(names, func(name string) bool { return strings.TrimSpace(name) == "" }) {
		for _, hash := range hashAll(namekey.Sought(name)) {
			set[hash] = true
		}
	}
	return set
}

// AnyIn reports whether one of the names is in a HashSet.
func (n NameHashes) AnyIn(set map[uint32]bool) bool {
	return slices.ContainsFunc(n, func(hash uint32) bool { return set[hash] })
}
