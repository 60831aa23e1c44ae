package calendar

import (
	"slices"
	"strings"

	"twical/internal/namekey"
)

// Filter is a query's conditions on single entries, made ready to test many.
type Filter struct {
	types, langs, statuses []string
	search                 search
	watched                map[string][]string // the watch list's names, by watchKey
	minAuthors             int
	minConfidence          float64
}

// Filter prepares all of the query but its dates, Top and Best.
func (q Query) Filter() Filter {
	f := Filter{
		types: alternatives(q.Type), langs: alternatives(q.Lang), statuses: alternatives(q.Status),
		search: newSearch(q.Search), minAuthors: q.MinAuthors, minConfidence: q.MinConfidence,
	}
	if len(q.Entities) > 0 {
		f.watched = make(map[string][]string, len(q.Entities))
	}
	for _, listed := range q.Entities {
		for _, name := range namekey.Sought(listed) {
			if key := watchKey(name); key != "" && !slices.Contains(f.watched[key], listed) {
				f.watched[key] = append(f.watched[key], listed)
			}
		}
	}
	return f
}

// Match reports whether an entry meets every condition.
func (f Filter) Match(e *Entry) bool {
	_, ok := f.matchAtAnyConfidence(e)
	return ok && e.Confidence >= f.minConfidence
}

// matchAtAnyConfidence also returns the names of the watch list that found the entry.
func (f Filter) matchAtAnyConfidence(e *Entry) (watched []string, ok bool) {
	if e.Authors < f.minAuthors || !among(f.types, e.Type) || !among(f.langs, e.Lang) || !among(f.statuses, string(e.Status)) || !f.search.finds(e) {
		return nil, false
	}
	watched = f.Matched(e)
	return watched, f.watched == nil || watched != nil
}

// Matched returns the names of the watch list, as it spells them, that are one of the entry's names.
func (f Filter) Matched(e *Entry) (matched []string) {
	if f.watched == nil {
		return nil
	}
	for known := range e.names {
		for _, listed := range f.watched[watchKey(known)] {
			if !slices.Contains(matched, listed) {
				matched = append(matched, listed)
			}
		}
	}
	return matched
}

// watchKey is the same for every spelling of a name, and for a ticker with or without its "$".
func watchKey(spelling string) string { return strings.TrimPrefix(namekey.Of(spelling), "$") }

// names yields the entry's entity, its aliases and the related entities.
func (e *Entry) names(yield func(string) bool) {
	for _, names := range [][]string{{e.Entity}, e.Aliases, e.Related} {
		for _, known := range names {
			if !yield(known) {
				return
			}
		}
	}
}

// alternatives splits a list at its commas.
func alternatives(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.Join(strings.Fields(item), " "); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func among(wanted []string, value string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(w, value) })
}
