// Package places fits the model that finds where an event happens in an English post.
package places

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"twical/internal/corpus"
	"twical/internal/lang/en"
	"twical/internal/ml/classify"
	"twical/internal/namekind"
	"twical/internal/nlp"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/place"
	"twical/internal/nlp/token"
)

// The settings were chosen by cross-validation on the training posts.
const (
	l2 = 8
	// placeWeight is the weight of a positive example. It raises recall, to make up for the places that are never
	// candidates and so are always missed.
	placeWeight = 3
	leastSeen   = 2
)

// Usages counts how the names of unlabelled posts are used, and keeps those that say most.
func Usages(streams []corpus.Example) map[place.Key]place.Usage {
	type tally struct {
		seen, asArea, asVenue int
		spelling              string // of a whole name
	}
	tallies := map[place.Key]tally{}
	// A name is counted only once in the same surrounding words, so that copied posts and bots' templates do not
	// inflate its counts.
	counted := map[place.Key]bool{}
	var tokenizer token.Tokenizer
	for i := range streams {
		text := streams[i].Text
		tokens := tokenizer.Split(text)
		for r := place.Run(tokens, text, 1); r.First < r.End; r = place.Run(tokens, text, int(r.End)) {
			context := place.NameKey(tokens[max(r.First-3, 0):min(int(r.End)+1, len(tokens))])
			if counted[context] {
				continue
			}
			counted[context] = true
			keys := []place.Key{place.NameKey(tokens[r.First:r.End])}
			if r.End-r.First > 1 {
				keys = append(keys, place.LastWordKey(tokens[r.End-1].Norm))
			}
			for n, key := range keys {
				t := tallies[key]
				if n == 0 {
					t.spelling = text[tokens[r.First].Start:tokens[r.End-1].End]
				}
				t.seen++
				switch leadWord(tokens, r) {
				case "in", "near", "across", "throughout":
					t.asArea++
				case "at", "@":
					t.asVenue++
				}
				tallies[key] = t
			}
		}
	}
	// A name that was never seen as a place is worth keeping only if it is common.
	worth := func(key place.Key) int { t := tallies[key]; return t.seen + 8*(t.asArea+t.asVenue) }
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(tallies)), func(key place.Key) bool { return tallies[key].seen < leastSeen })
	slices.SortFunc(keys, func(a, b place.Key) int { return cmp.Or(worth(b)-worth(a), cmp.Compare(a, b)) })
	lists, usages := listed(), map[place.Key]place.Usage{}
	for _, key := range keys[:min(len(keys), place.MaxNames-len(lists))] {
		t := tallies[key]
		usages[key] = withMeaning(place.NewUsage(t.seen, t.asArea, t.asVenue), t.spelling)
	}
	for key, list := range lists {
		usages[key] = usages[key].Listed(list)
	}
	return usages
}

// withMeaning adds the name's kind, such as person or venue, if one kind has a probability above a half.
func withMeaning(u place.Usage, name string) place.Usage {
	for kind, p := range namekind.Shipped.Of(name) {
		if name != "" && p > 0.5 {
			return u.Meaning(namekind.Kind(kind))
		}
	}
	return u
}

// listed returns the names and last words on the English lists of regions, venues and occasions, each with its
// list.
func listed() map[place.Key]place.Usage {
	lists := map[place.Key]place.Usage{}
	var tokenizer token.Tokenizer
	for name := range strings.FieldsSeq(en.Regions) {
		lists[place.NameKey(tokenizer.Split(strings.ReplaceAll(name, "_", " ")))] = place.ListedPlace
	}
	for word := range strings.FieldsSeq(en.VenueNouns) {
		lists[place.LastWordKey(word)] = place.ListedPlace
	}
	for word := range strings.FieldsSeq(en.OccasionNouns) {
		lists[place.LastWordKey(word)] = place.ListedOccasion
	}
	return lists
}

func leadWord(tokens []token.Token, name doc.Span) string {
	if name.First > 1 && tokens[name.First-1].Norm == "the" {
		return tokens[name.First-2].Norm
	}
	return tokens[name.First-1].Norm
}

// Fit fits a model to posts with labelled places. It uses the names and dates that the tagger finds, as the model
// will in use.
func Fit(tagger *nlp.Tagger, usages map[place.Key]place.Usage, labelled []corpus.Example) place.Model {
	finder := place.New(usages, nil).NewFinder()
	var examples []classify.Example
	for i := range labelled {
		d := tagger.Tag(labelled[i].Post())
		if labelled[i].Places == nil || len(d.Dates) == 0 {
			continue
		}
		places := corpus.Spans(labelled[i].Places, d.Tokens)
		for _, c := range finder.Candidates(d) {
			example := classify.Example{Features: slices.Clone(finder.Features(&c))}
			example.Features = append(example.Features, finder.PostFeatures()...)
			if slices.Contains(places, c.Span) {
				example.Class, example.Weight = 1, placeWeight
			} else if slices.ContainsFunc(places, func(p doc.Span) bool { return d.Text(p) == d.Text(c.Span) }) {
				continue // another mention of a labelled place is no negative example
			}
			examples = append(examples, example)
		}
	}
	bias, weights := classify.MaxEnt(examples, classify.Shape{Features: place.Buckets, Classes: 2}, l2).LogOdds()
	weights[examples[0].Features[0]] += bias // every candidate has this feature
	return place.New(usages, weights)
}
