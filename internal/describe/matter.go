package describe

import (
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/keyword"
	"twical/internal/lang/spec"
	"twical/internal/lexicon"
	"twical/internal/namekey"
)

// matter returns the thing that is due, begins, ends or comes out, if enough posts speak of one of those listed
// and the name does not already say it. Otherwise it returns "".
func (desc *Description) matter(listed []spec.Matter) string {
	best, most := "", 0.0
	for _, matter := range listed {
		signs := lexicon.SignsOf(matter)
		share := ShareOf(desc.Posts, func(p count.Sampled) bool {
			return slices.ContainsFunc(signs, func(words []keyword.Hash) bool { return hasAll(p.Keywords, words) })
		})
		// The matters are listed from specific to general. A later one wins only with clearly more posts.
		if share > 1.5*most && share >= 0.3 && desc.isSeveralPosts(share) {
			best, most = matter.Text, share
		}
	}
	if slices.ContainsFunc(namekey.Words(desc.Lead.Text), func(word string) bool { return len(word) > 3 && strings.Contains(best, word) }) {
		return ""
	}
	return best
}

func hasAll(words, wanted []keyword.Hash) bool {
	return !slices.ContainsFunc(wanted, func(w keyword.Hash) bool { return !slices.Contains(words, w) })
}
