package calendar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Filter is a query made ready to test many entries. Every Reader picks entries with it.
type Filter struct {
	types, langs, terms []string
	minAuthors, top     int
}

// Filter prepares the query's conditions, which are all but its dates.
func (q Query) Filter() Filter {
	return Filter{
		types: alternatives(q.Type), langs: alternatives(q.Lang), terms: alternatives(q.Search),
		minAuthors: q.MinAuthors, top: q.Top,
	}
}

// Pick returns the first Top entries that match, out of one day's in descending order of score.
func (f Filter) Pick(entries []Entry) []Entry {
	var picked []Entry
	for i := range entries {
		if f.Match(&entries[i]) {
			if picked = append(picked, entries[i]); len(picked) == f.top {
				break
			}
		}
	}
	return picked
}

// Match reports whether an entry meets every condition.
func (f Filter) Match(e *Entry) bool {
	return e.Authors >= f.minAuthors && among(f.types, e.Type) && f.MatchLang(e.Lang) &&
		(f.MatchName(e.Entity) || slices.ContainsFunc(e.Related, f.MatchName))
}

// MatchLang reports whether the query takes entries in that language.
func (f Filter) MatchLang(lang string) bool { return among(f.langs, lang) }

// MatchName reports whether the search finds an entity of that name. An empty search finds all.
func (f Filter) MatchName(name string) bool {
	return len(f.terms) == 0 || f.MatchKey(SearchKey(name))
}

// MatchKey is MatchName for a name that SearchKey has already folded.
func (f Filter) MatchKey(key string) bool {
	return len(f.terms) == 0 ||
		slices.ContainsFunc(f.terms, func(term string) bool { return strings.Contains(key, term) })
}

// SearchKey folds away what a search ignores: letter case, Latin accents, joiners and curly quotes.
func SearchKey(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(name)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f', unicode.Is(unicode.Join_Control, r):
			return -1
		case r == '’' || r == '‘':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
}

func alternatives(list string) []string {
	var keys []string
	for item := range strings.SplitSeq(list, ",") {
		if key := strings.Join(strings.Fields(SearchKey(item)), " "); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func among(keys []string, value string) bool {
	return len(keys) == 0 || slices.Contains(keys, SearchKey(value))
}
