// Package typing says how the built-in event types are made: which posts LinkLDA learns from, and
// which verdicts the classifier's weights are fitted on. Training and evaluation both follow it.
package typing

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"twical/internal/corpus"
	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/nlp"
)

// Source is a set of unlabelled posts that types are learned from.
type Source struct {
	Name, Credit, Licence string
	files                 string // a pattern within the folder of corpora
	limit                 int    // of posts, so that no subject takes most of the types
}

const noLicence = "none stated"

func stream(name, credit, licence string, limit int) Source {
	return Source{name, credit, licence, "streams/" + name + "/*.jsonl.gz", limit}
}

// Sources lists the sets that the built-in types learn from. It leaves out the streams that are kept for testing
// (SemEval 2012 to 2014, and Congress 2022), and the sets for non-commercial use.
var Sources = []Source{
	{"semeval-2011-2016", "SemEval's organisers (Nakov, Rosenthal, Ritter and others)", "MIT repository; none stated for the posts", "streams/semeval-2011-2016/201[156].jsonl.gz", 70_000},
	stream("sentiment140-2009", "Go, Bhayani and Huang", noLicence, 100_000),
	stream("public-figures-2014-2015", "Shirley Wu", noLicence, 100_000),
	stream("bluesky-firehose-2025", "TobiasMichelsen/Climate-Discourse-on-Bluesky---Bachelor-Project", "MIT repository; none stated for the posts", 120_000),
	stream("congress-2020", "Alex Litel", "MIT", 22_000),
	stream("congress-spring-2020", "Alex Litel", noLicence, 8_000),
	stream("crisislex-2012-2013", "Olteanu, Castillo and others", "MIT", 15_000),
	stream("stocknet-2014-2016", "Xu and Cohen", "MIT", 12_000),
	stream("health-news-2011-2015", "Amir Karami", noLicence, 15_000),
	stream("sample-stream-2019", "the Internet Archive", noLicence, 10_000),
	stream("mastodon-public-2023", "Hammilidi/mastadon and Sefdine/BigData_Mastadon", noLicence, 10_000),
	stream("hindi-tweets-2021", "six crawls by students of the course CSE 4535", noLicence, 40_000),
	stream("tamil-news-2024-2025", "Nuwan I. Senaratna", "MIT repository; none stated for the headlines", 40_000),
	stream("malayalam-news-2014", "Janmabhumi, collected by Abhishek Valsan", noLicence, 40_000),
	{
		"Tamil messages", "Puthiya Thalaimurai, collected by vanangamudi; Kracekumar; Chakravarthi and others",
		"GPL-3 repository, none stated for the headlines; public domain; none stated", "indic/messages/ta.jsonl.gz", 40_000,
	},
}

// read returns the source's posts with different texts, picked by the hash of the text.
// It leaves out the posts that are held out for tests.
func (s Source) read(data string, heldOut *corpus.HeldOut) (posts []corpus.Example, err error) {
	paths, _ := filepath.Glob(filepath.Join(data, filepath.FromSlash(s.files)))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no %s", data, s.files)
	}
	type keyed struct {
		key  uint64
		post *corpus.Example
	}
	var order []keyed
	for _, path := range paths {
		all, err := corpus.ReadPosts(path)
		if err != nil {
			return nil, err
		}
		for i := range all {
			order = append(order, keyed{corpus.TextKey(all[i].Text), &all[i]})
		}
	}
	slices.SortStableFunc(order, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	order = slices.CompactFunc(order, func(a, b keyed) bool { return a.key == b.key })
	for _, k := range order[:min(len(order), s.limit)] {
		posts = append(posts, *k.post)
	}
	return heldOut.Drop(posts), nil
}

// Observations are what the posts of each source give a fit, by the source's name.
type Observations map[string][]eventtype.Observation

// Observe tags the posts of every source. It keeps those without a date too, since the corpora
// are far smaller than a live feed.
func Observe(ctx context.Context, data string, heldOut *corpus.HeldOut, tagger *nlp.Tagger) (Observations, error) {
	observed := Observations{}
	for _, s := range Sources {
		posts, err := s.read(data, heldOut)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for i := range posts {
			if r, ok := mention.FromAnyDoc(tagger.Tag(posts[i].Post())); ok && len(r.Phrases) > 0 {
				observed[s.Name] = append(observed[s.Name], eventtype.Observe(&r))
			}
		}
	}
	return observed, nil
}

// Sweeps is the number of Gibbs sweeps in the built-in model's fit.
const Sweeps = 200

// Learn fits LinkLDA on all sources but the named ones.
func (o Observations) Learn(ctx context.Context, seed uint64, without ...string) (*eventtype.Model, error) {
	sample := eventtype.NewSample(eventtype.MaxSampleSize)
	for name, observations := range o {
		if !slices.Contains(without, name) {
			for _, observation := range observations {
				sample.Add(observation)
			}
		}
	}
	fit, err := eventtype.NewFit(sample, eventtype.Options{Seed: seed, Sweeps: Sweeps})
	if err != nil {
		return nil, err
	}
	if err := fit.Run(ctx); err != nil {
		return nil, err
	}
	return fit.Model(), nil
}
