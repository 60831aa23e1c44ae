package corpus

import (
	"cmp"
	"fmt"
	"html"
	"path/filepath"
	"slices"
)

// Who collected the English streams and on what terms, for the cards of models that learn from them.
const (
	StreamCredits = "SemEval's organisers; Go, Bhayani and Huang; Alex Litel; aferrero23; Olteanu, Castillo and others; " +
		"Amir Karami; Shirley Wu; Xu and Cohen; CrowdFlower; the Internet Archive; Tobias Michelsen; Hammilidi; Sefdine"
	StreamLicences = "copies under MIT or no stated licence; the posts are their authors'"
)

// ReadStreams reads the unlabelled posts of one language from a data folder, in a fixed order and
// without the held-out ones. Each post's Source is its corpus, and its HTML entities are decoded.
// It reads the named corpora, or all of them.
func ReadStreams(data, lang string, heldOut *HeldOut, corpora ...string) ([]Example, error) {
	if len(corpora) == 0 {
		corpora = []string{"*"}
	}
	var all []Example
	for _, name := range corpora {
		posts, err := readStreamFiles(data, name)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(posts, func(e Example) bool { return cmp.Or(e.Lang, "en") != lang })...)
	}
	for i := range all {
		all[i].Lang, all[i].Text = lang, html.UnescapeString(all[i].Text)
	}
	return heldOut.Drop(all), nil
}

// readStreamFiles reads every post of the corpora whose names match a pattern.
func readStreamFiles(data, pattern string) ([]Example, error) {
	paths, _ := filepath.Glob(filepath.Join(data, "streams", pattern, "*.jsonl.gz"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no streams/%s/*.jsonl.gz", data, pattern)
	}
	var all []Example
	for _, path := range paths {
		posts, err := ReadPosts(path)
		if err != nil {
			return nil, err
		}
		for i := range posts {
			posts[i].Source = filepath.Base(filepath.Dir(path))
		}
		all = append(all, posts...)
	}
	return all, nil
}
