package types

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"twical/internal/corpus"
	"twical/internal/eventtype"
	"twical/internal/nlp"
)

// source is a set of unlabelled posts that types are learned from.
type source struct {
	name, credit, licence string
	// posts caps the set, so that no subject takes most of the types.
	posts int
}

const noLicence = "none stated"

// sources leaves out airlines-2015, which is for non-commercial use and holds few events.
var sources = []source{
	{"semeval-2011-2016", "SemEval's organisers (Nakov, Rosenthal, Ritter and others)", "MIT repository; none stated for the posts", 70_000},
	{"sentiment140-2009", "Go, Bhayani and Huang", noLicence, 100_000},
	{"public-figures-2014-2015", "Shirley Wu", noLicence, 100_000},
	{"congress-2020", "Alex Litel", "MIT", 15_000},
	{"congress-2022", "aferrero23/twitter-category-nlp", noLicence, 15_000},
	{"crisislex-2012-2013", "Olteanu, Castillo and others", "MIT", 20_000},
	{"stocknet-2014-2016", "Xu and Cohen", "MIT", 20_000},
	{"health-news-2011-2015", "Amir Karami", noLicence, 20_000},
	{"sample-stream-2019", "the Internet Archive", noLicence, 10_000},
	{"malayalam-news-2014", "Janmabhumi, collected by Abhishek Valsan", noLicence, 30_000},
	{"ta-headlines", "Puthiya Thalaimurai, collected by vanangamudi", "GPL-3 repository; none stated for the headlines", 30_000},
	{"ta-tweets", "Kracekumar", "public domain", 30_000},
	{"hi-constraint2021", "Bhardwaj, Akhtar, Ekbal, Das and Chakraborty", "research only, with citation", 30_000},
}

// readPosts returns the chosen posts of each source, without the held-out ones.
func readPosts(data string, heldOut *corpus.HeldOut) ([][]*corpus.Example, error) {
	all, err := corpus.ReadStreams(data, "en", heldOut)
	if err != nil {
		return nil, err
	}
	malayalam, err := corpus.ReadStreams(data, "ml", heldOut)
	if err != nil {
		return nil, err
	}
	all = append(all, malayalam...)
	for _, lang := range []string{"hi", "ta"} {
		messages, err := corpus.ReadPosts(filepath.Join(data, "indic", "messages", lang+".jsonl.gz"))
		if err != nil {
			return nil, err
		}
		all = append(all, heldOut.Drop(messages)...)
	}
	bySource := map[string][]corpus.Example{}
	for _, e := range all {
		bySource[e.Source] = append(bySource[e.Source], e)
	}
	chosen := make([][]*corpus.Example, len(sources))
	for i, s := range sources {
		if chosen[i] = choose(bySource[s.name], s.posts); len(chosen[i]) == 0 {
			return nil, fmt.Errorf("%s has no posts of %s", data, s.name)
		}
	}
	return chosen, nil
}

// choose returns at most n posts with different texts, picked by the hash of the text.
func choose(posts []corpus.Example, n int) []*corpus.Example {
	type keyed struct {
		key  uint64
		post *corpus.Example
	}
	order := make([]keyed, len(posts))
	for i := range posts {
		order[i] = keyed{corpus.TextKey(posts[i].Text), &posts[i]}
	}
	slices.SortStableFunc(order, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	order = slices.CompactFunc(order, func(a, b keyed) bool { return a.key == b.key })
	chosen := make([]*corpus.Example, min(len(order), n))
	for i := range chosen {
		chosen[i] = order[i].post
	}
	return chosen
}

// observe tags each source's posts on a goroutine of its own.
func observe(ctx context.Context, posts [][]*corpus.Example, taggers *nlp.Models) (*eventtype.Sample, error) {
	sample := eventtype.NewSample(eventtype.MaxSampleSize)
	var adding sync.Mutex
	var group errgroup.Group
	for _, ofSource := range posts {
		group.Go(func() error {
			tagger := taggers.NewTagger(nlp.Options{})
			for _, e := range ofSource {
				if ctx.Err() != nil {
					break
				}
				o := eventtype.Observe(tagger.Tag(e.Post()))
				adding.Lock()
				sample.Add(o)
				adding.Unlock()
			}
			return ctx.Err()
		})
	}
	return sample, group.Wait()
}
