package rank

import (
	"slices"
	"strings"

	"twical/internal/eventtype/cue"
)

// splitByCues splits a hashtag that has no capitals into the fewest words that its own posts use
// or that names of occasions often hold. It returns the tag as it is if there are none.
func splitByCues(tag string, cues []cue.Word) string {
	const shortest, longestTag = 3, 40
	if len(tag) > longestTag || strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return tag
	}
	isWord := func(word string) bool {
		if isSmallWord(word) && len(word) > 1 || isOccasionWord(word) {
			return true
		}
		return len(word) >= shortest && slices.Contains(cues, cue.Of(word))
	}
	// best[end] is the fewest words that make tag[:end].
	best := make([][]string, len(tag)+1)
	best[0] = []string{}
	for start := range len(tag) {
		for end := start + 1; best[start] != nil && end <= len(tag); end++ {
			fewer := best[end] == nil || len(best[start])+1 < len(best[end])
			if word := tag[start:end]; fewer && word != tag && isWord(word) {
				best[end] = append(slices.Clip(best[start]), strings.ToUpper(word[:1])+word[1:])
			}
		}
	}
	if best[len(tag)] == nil {
		return tag
	}
	return strings.Join(best[len(tag)], " ")
}

func isOccasionWord(word string) bool {
	switch word {
	case "day", "holiday", "night", "week", "national", "international", "world", "happy", "fest", "cup", "awards":
		return true
	}
	return occasionsByCue()[cue.Of(word)] != ""
}
