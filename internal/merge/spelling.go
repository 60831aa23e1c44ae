package merge

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twical/internal/count"
	"twical/internal/keyword"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/namekey"
	"twical/internal/nlp/token"
)

// bestSpelling picks how to show an entity from how posts write it. Words beat a hashtag or a
// handle, and mixed case beats all capitals or none. In a script without capitals the shortest
// spelling wins, because it has no case suffix.
func bestSpelling(spellings []count.Tally) (text string, tagOnly bool) {
	best, tagOnly := -1.0, true
	for _, s := range spellings {
		shown, merit := strings.Join(strings.Fields(s.Text), " "), float64(s.Posts)
		switch shown[0] {
		case '$':
			return strings.ToUpper(shown), false
		case '#', '@':
			shown, merit = namekey.SplitHashtag(shown[1:]), merit/20
		default:
			tagOnly = false
		}
		switch upper, lower := strings.ContainsFunc(shown, unicode.IsUpper), strings.ContainsFunc(shown, unicode.IsLower); {
		case lower && !upper:
			merit /= 50
		case upper && !lower && len(shown) > 5:
			merit /= 10
		case !upper && len(shown) > utf8.RuneCountInString(shown):
			merit = 1 / float64(len(namekey.Of(shown))+len(token.Normalize(shown))-strings.Count(shown, " ")*2)
		}
		if merit > best {
			text, best = shown, merit
		}
	}
	return text, tagOnly
}

// splitByKeywords splits a hashtag that has no capitals into the fewest words that its own posts use
// or that names often hold. It returns the tag as it is if there are none.
func splitByKeywords(tag string, keywords []keyword.Hash) string {
	const shortestWord = 3
	return namekey.SplitHashtagByWords(tag, func(word string) bool {
		if len(word) > 1 && lexicon.Is(word, spec.Small|spec.Greeting|spec.Scope|spec.Occasion) {
			return true
		}
		return len(word) >= shortestWord &&
			(lexicon.Is(word, spec.Outlet|spec.Honorific) || lexicon.KindOf(word) != nil || slices.Contains(keywords, keyword.Of(word)))
	})
}
