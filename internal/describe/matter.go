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

// subject returns the lead's name as a title gives it. Some patterns say only that something is due, begins or
// ends. For those it adds what that thing is (the matter), if enough posts speak of it and the name does not
// already say it.
func (desc *Description) subject(pattern string) string {
	wording, kind := desc.wording(), desc.Phrase.Kind
	if pattern != wording.Deadline && (kind == nil || !kind.NeedsMatter || pattern != kind.Title) {
		return desc.Lead.Text
	}
	best, most := "", 0.0
	for _, matter := range wording.Matters {
		var signs [][]keyword.Hash
		for sign := range strings.FieldsSeq(matter.Signs) {
			var words []keyword.Hash
			for word := range strings.SplitSeq(sign, "_") {
				words = append(words, keyword.Of(word))
			}
			signs = append(signs, words)
		}
		share := ShareOf(desc.Posts, func(p count.Sampled) bool {
			return slices.ContainsFunc(signs, func(words []keyword.Hash) bool { return hasAll(p.Keywords, words) })
		})
		// The matters are listed from specific to general. A later one wins only with clearly more posts.
		if share > 1.5*most && share >= 0.3 && share*float64(len(desc.Posts)) > minAgreeing-0.5 {
			best, most = matter.Text, share
		}
	}
	saysIt := func(word string) bool {
		return strings.Contains(best, word) && len(word) > 3 || pattern != wording.Deadline && lexicon.Is(word, spec.Occasion)
	}
	if best == "" || slices.ContainsFunc(namekey.Words(desc.Lead.Text), saysIt) {
		return desc.Lead.Text
	}
	return desc.Lead.Text + " " + best
}

func hasAll(words, wanted []keyword.Hash) bool {
	return !slices.ContainsFunc(wanted, func(w keyword.Hash) bool { return !slices.Contains(words, w) })
}
