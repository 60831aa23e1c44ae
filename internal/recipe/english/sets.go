// Package english says which sets the English taggers learn from, and trains them.
package english

import (
	_ "embed"
	"path/filepath"
	"slices"

	"twical/internal/corpus"
)

// Set is a labelled corpus, or a part of one.
type Set struct {
	Name, Credit, Licence string
	Examples              []corpus.Example
	// Weight is how much one of its posts counts.
	Weight float32
	// EventWeight replaces Weight for event phrases, unless it is 0. Sets differ in how freely they mark those.
	EventWeight float32
	// Development marks the sets that choices are made on.
	Development bool
}

// developmentPosts is how many posts are for development, in the sets that come without such a split.
var developmentPosts = map[string]int{StreamPosts: 300, RecentPosts: 269}

// recentLabels are model-labelled, and chosen to hold dates and names of several words.
//
//go:embed recent-labels.jsonl
var recentLabels []byte

// spanLabels are model-labelled too, in the teacher's format. Most are of Bluesky posts with a date or a capital.
//
//go:embed span-labels.tsv.gz
var spanLabels []byte

// The names of the sets.
const (
	StreamPosts  = "Stream posts: entities and event phrases"
	RecentPosts  = "Bluesky, Mastodon and other posts with long names: entities and event phrases"
	MorePosts    = "More posts, most from Bluesky: entities and event phrases"
	RitterEvents = "Ritter's tweets: event phrases"
	WNUT16       = "WNUT 2016 training and 2015 development sets: entities"
	WNUT17       = "WNUT 2017 development and test sets: entities"
	RitterPOS    = "Ritter's tweets: parts of speech"
	WebTreebank  = "UD English Web Treebank: parts of speech"
)

const (
	modelLabelled = "model-labelled"
	ritter        = "Ritter, Clark, Mausam and Etzioni (2011)"
	strauss       = "Strauss, Toma, Ritter, de Marneffe and Xu (2016)"
	derczynski    = "Derczynski, Nichols, van Erp and Limsopatham (2017)"
	gpl           = "GPL-3 repository; no separate terms"
)

type source struct {
	path string
	read func(string) ([]corpus.Example, error)
	Set
}

var spanSources = []source{
	{"model-labelled/en-stream.train.jsonl", corpus.ReadPosts, Set{Name: StreamPosts, Credit: modelLabelled, Licence: "the posts are their authors'", Weight: 3, EventWeight: 5}},
	{"model-labelled/en-ritter.jsonl", corpus.ReadPosts, Set{Name: RitterEvents, Credit: modelLabelled, Licence: gpl, Weight: 3}},
	{"english/wnut16/train", corpus.ReadEntities, Set{Name: WNUT16, Credit: strauss, Licence: gpl, Weight: 2.5}},
	{"english/wnut16/dev_2015", corpus.ReadEntities, Set{Name: WNUT16, Credit: strauss, Licence: gpl, Weight: 2.5, Development: true}},
	{"english/wnut17/emerging.dev.conll", corpus.ReadEntities, Set{Name: WNUT17, Credit: derczynski, Licence: "CC BY 4.0", Weight: 0.7}},
	{"english/wnut17/emerging.test.annotated", corpus.ReadEntities, Set{Name: WNUT17, Credit: derczynski, Licence: "CC BY 4.0", Weight: 0.7}},
}

var posSources = []source{
	{"english/twitter-supersense/ritter-train.tsv", corpus.ReadTweetPOS, Set{Name: RitterPOS, Credit: ritter, Licence: gpl, Weight: 4}},
	{"english/twitter-supersense/ritter-dev.tsv", corpus.ReadTweetPOS, Set{Name: RitterPOS, Credit: ritter, Licence: gpl, Weight: 4, Development: true}},
	{"english/ud-english-ewt/en_ewt-ud-train.conllu.gz", corpus.ReadWebPOS, Set{Name: WebTreebank, Credit: "Silveira and others (2014)", Licence: "CC BY-SA 4.0", Weight: 0.3}},
}

func readSources(data string, heldOut *corpus.HeldOut, sources []source) ([]Set, error) {
	var sets []Set
	for _, s := range sources {
		examples, err := s.read(filepath.Join(data, s.path))
		if err != nil {
			return nil, err
		}
		s.Examples = slices.DeleteFunc(heldOut.Drop(examples), hasTypo)
		sets = append(sets, s.withDevelopmentSplit()...)
	}
	return sets, nil
}

// ReadPOSSets reads the sets of parts of speech, which are all public, without the held-out posts.
func ReadPOSSets(data string, heldOut *corpus.HeldOut) ([]Set, error) {
	return readSources(data, heldOut, posSources)
}

// ReadSets reads the labelled English sets without the held-out posts.
func ReadSets(data string, heldOut *corpus.HeldOut) ([]Set, error) {
	sets, err := readSources(data, heldOut, slices.Concat(spanSources, posSources))
	if err != nil {
		return nil, err
	}
	posts, err := corpus.ReadStreams(data, "en", heldOut, "bluesky-firehose-2025", "mastodon-public-2023", "congress-*2020", "public-figures-2014-2015")
	if err != nil {
		return nil, err
	}
	recent := Set{Name: RecentPosts, Credit: modelLabelled, Licence: "the posts are their authors'", Weight: 4, EventWeight: 2}
	recent.Examples, err = corpus.Standoff(posts, recentLabels)
	return append(sets, recent.withDevelopmentSplit()...), err
}

// withDevelopmentSplit returns the set, with its last posts as a set of their own if it has a size in developmentPosts.
func (s Set) withDevelopmentSplit() []Set {
	if developmentPosts[s.Name] == 0 {
		return []Set{s}
	}
	development := s
	cut := max(len(s.Examples)-developmentPosts[s.Name], 0)
	development.Examples, development.Development = s.Examples[cut:], true
	s.Examples = slices.Clip(s.Examples[:cut])
	return []Set{development, s}
}

// HoldOutDevelopment removes the development posts from the other sets, since some occur there too.
func HoldOutDevelopment(sets []Set, heldOut *corpus.HeldOut) {
	for _, s := range sets {
		if s.Development {
			heldOut.Add(s.Examples)
		}
	}
	for i, s := range sets {
		if !s.Development {
			sets[i].Examples = heldOut.Drop(s.Examples)
		}
	}
}

// hasTypo reports whether a post has one of the mistyped tags of Ritter's set.
func hasTypo(e corpus.Example) bool {
	return slices.ContainsFunc(e.POS, func(tag string) bool { return tag == "VPP" || tag == "TD" || tag == "O" || tag == "NONE" })
}
