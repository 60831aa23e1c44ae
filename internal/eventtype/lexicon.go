package eventtype

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"twical/internal/keyword"
	"twical/internal/lang"
	"twical/internal/nlp/token"
	"twical/shared/ml/linklda"
)

// Other labels the types that are incoherent or of no general interest.
const Other = "Other"

// labels are the paper's, with Disaster and Commemoration.
var labels = [...]string{
	"Sports", "Party", "TV", "Politics", "Celebrity", "Music", "Movie", "Food", "Concert", "Performance",
	"Fitness", "Interview", "ProductRelease", "Meeting", "Fashion", "Finance", "School", "AlbumRelease",
	"Religion", "Conflict", "Prize", "Legal", "Death", "Sale", "VideoGameRelease", "Graduation", "Racing",
	"Fundraiser", "Exhibit", "Celebration", "Books", "Film", "Opening", "Wedding", "Holiday", "Medical",
	"Wrestling", "Disaster", "Commemoration", Other,
}

const otherIndex = len(labels) - 1

// Labels returns the labels that a model gives by itself.
func Labels() []string { return slices.Clone(labels[:]) }

// lexicons has the seed terms of each language, which are parsed when first needed.
var lexicons = func() map[string]func() lexicon {
	byTag := map[string]func() lexicon{}
	for _, l := range lang.All {
		byTag[l.Tag] = sync.OnceValue(func() lexicon { return parseLexicon(l.Seeds) })
	}
	return byTag
}()

// The weights of the tiers of seed terms.
const strong, weak = 1, 0.3

// maxTermWords is the length of the longest seed term.
const maxTermWords = 3

// lexicon holds one language's seed terms, by termKey.
type lexicon map[keyword.Hash]term

// term is a seed term. The zero value stands for a word that is none.
type term struct {
	text string // its words, joined by "_"
	key  keyword.Hash
	// votes are its weights by label anywhere in a post, and nameVotes those inside an entity's name.
	votes, nameVotes []linklda.Count
}

// lexiconOf returns a language's seed terms, which may be none.
func lexiconOf(tag string) lexicon {
	if load := lexicons[tag]; load != nil {
		return load()
	}
	return nil
}

// parseLexicon reads a language's seed terms.
func parseLexicon(seeds string) lexicon {
	lex := lexicon{}
	for line := range strings.Lines(seeds) {
		columns := strings.Fields(line)
		if len(columns) == 0 || columns[0] == "#" {
			continue
		}
		label, tier := slices.Index(labels[:], columns[0]), columns[1]
		weight := map[string]float32{"strong:": strong, "weak:": weak, "name:": strong}[tier]
		if label < 0 || weight == 0 {
			panic(fmt.Sprintf("eventtype: bad line of seeds: %q", line))
		}
		for _, written := range columns[2:] {
			for _, form := range inflect(token.Normalize(written)) {
				key := termKey(strings.Split(form, "_"))
				t := lex[key]
				t.text, t.key = cmp.Or(t.text, form), key
				if tier == "name:" {
					t.nameVotes = addVote(t.nameVotes, label, weight)
				} else {
					t.votes = addVote(t.votes, label, weight)
				}
				lex[key] = t
			}
		}
	}
	return lex
}

// addVote gives a label a weight, unless another spelling of the term already has.
func addVote(votes []linklda.Count, label int, weight float32) []linklda.Count {
	if slices.ContainsFunc(votes, func(v linklda.Count) bool { return int(v.Topic) == label }) {
		return votes
	}
	return append(votes, linklda.Count{Topic: uint32(label), N: weight})
}

// inflect returns the forms that a term stands for. Those that are not words never match.
func inflect(written string) []string {
	verb, marked := strings.CutSuffix(written, "+")
	if !marked {
		return []string{written}
	}
	root, doubled := strings.TrimSuffix(verb, "e"), verb+verb[len(verb)-1:]
	return []string{verb, root + "ed", root + "ing", doubled + "ed", doubled + "ing"}
}

// termKey is the keyword of a single word, and a mix of the keywords of several.
func termKey(words []string) (key keyword.Hash) {
	for _, word := range words {
		key = key*0x9e3779b1 + keyword.Of(word)
	}
	return key
}

// matched is a term in a text, and whether the text ends with it.
type matched struct {
	term
	last bool
}

// match returns the seed terms in a phrase or a name, taking the longest at each place.
func (lex lexicon) match(words []string) (terms []matched) {
	for len(words) > 0 {
		n := min(len(words), maxTermWords)
		for ; n > 0; n-- {
			if t, ok := lex[termKey(words[:n])]; ok {
				terms = append(terms, matched{t, n == len(words)})
				break
			}
		}
		words = words[max(n, 1):]
	}
	return terms
}

// strongest returns the strongest seed term in an event phrase.
func (lex lexicon) strongest(phrase string) (best term) {
	for _, t := range lex.match(strings.Fields(phrase)) {
		if strength(t.votes) > strength(best.votes) {
			best = t.term
		}
	}
	return best
}

// strength returns the highest of a term's weights.
func strength(votes []linklda.Count) (most float32) {
	for _, v := range votes {
		most = max(most, v.N)
	}
	return most
}

// strongLabel returns the label that a term is strong for, if there is just one.
func strongLabel(votes []linklda.Count) (label int, ok bool) {
	found := 0
	for _, v := range votes {
		if v.N == strong {
			label = int(v.Topic)
			found++
		}
	}
	return label, found == 1
}
