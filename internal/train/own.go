package train

import (
	"fmt"
	"slices"

	"twical/internal/corpus"
	"twical/internal/corpus/labelled"
)

// ReadOwn reads a user's labelled posts, by language. It calls note with all that cannot be learnt,
// and fails on a file that leaves nothing to learn.
func ReadOwn(files []string, note func(string)) (map[string][]corpus.Example, error) {
	own := map[string][]corpus.Example{}
	for _, path := range files {
		file, err := labelled.Read(path)
		if err != nil {
			return nil, err
		}
		posts, faults := labelled.Markable(file.Posts)
		if slices.ContainsFunc(posts, func(e corpus.Example) bool { return len(e.Dates) > 0 }) {
			faults = append(faults, "dates come from rules, so their labels are scored by 'twical eval' but not learnt")
		}
		for _, text := range append(file.Notes, faults...) {
			note(path + ": " + text)
		}
		// A file that never had a span is still of use, since it teaches what is not a name.
		lostAll := slices.ContainsFunc(file.Posts, hasSpan) && !slices.ContainsFunc(posts, hasSpan)
		if lostAll || !slices.ContainsFunc(posts, func(e corpus.Example) bool { return labelsSpans(e) || e.Places != nil }) {
			return nil, fmt.Errorf("%s has no entity or event phrase that the tagger can learn", path)
		}
		for _, e := range posts {
			own[e.Lang] = append(own[e.Lang], e)
		}
	}
	return own, nil
}

func hasSpan(e corpus.Example) bool { return len(e.Entities)+len(e.Events) > 0 }

func labelsSpans(e corpus.Example) bool { return e.Entities != nil || e.Events != nil }
