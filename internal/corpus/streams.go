package corpus

import (
	"fmt"
	"html"
	"path/filepath"
	"slices"
)

// Who collected the English streams and on what terms, for the cards of models that learn from them.
const (
	StreamCredits = "SemEval's organisers; Go, Bhayani and Huang; Alex Litel; aferrero23; Olteanu, Castillo and others; " +
		"Amir Karami; Shirley Wu; Xu and Cohen; CrowdFlower; the Internet Archive"
	StreamLicences = "copies under MIT or no stated licence; the posts are their authors'"
)

// ReadStreams reads the unlabelled posts of one language from a data folder, in a fixed order and
// without the held-out ones. Each post's Source is its corpus, and its HTML entities are decoded.
func ReadStreams(data, lang string, heldOut *HeldOut) ([]Example, error) {
	paths, _ := filepath.Glob(filepath.Join(data, "streams", "*", "*.jsonl.gz"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no streams/*/*.jsonl.gz", data)
	}
	var all []Example
	for _, path := range paths {
		posts, err := ReadPosts(path)
		if err != nil {
			return nil, err
		}
		posts = slices.DeleteFunc(posts, func(e Example) bool { return e.Lang != lang && (e.Lang != "" || lang != "en") })
		for i := range posts {
			posts[i].Source, posts[i].Lang = filepath.Base(filepath.Dir(path)), lang
			posts[i].Text = html.UnescapeString(posts[i].Text)
		}
		all = append(all, posts...)
	}
	return heldOut.Drop(all), nil
}
