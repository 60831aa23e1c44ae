package eventtype

import (
	"math"
	"slices"
	"strings"
	"sync"

	"twical/internal/keyword"
	"twical/shared/calendar"
	"twical/shared/ml/linklda"
)

// feature is a measure of how well an event fits one label. No name is a feature.
type feature int

// The features that come from seed terms, and then those that come from LinkLDA.
// A weak term's feature follows the strong term's.
const (
	strongPhrase feature = iota
	weakPhrase
	strongWord
	weakWord
	strongInName
	weakInName
	strongInRelated
	weakInRelated
	nameEnding
	nameTerm
	relatedNameTerm

	typesOfPhrases
	typesOfWords
	typesOfEntity
	typesOfRelated
	typesOfNameWords
	inferredTypes
	featureCount

	firstLearned = typesOfPhrases
)

var featureNames = [featureCount]string{
	strongPhrase: "strong seed term as a phrase", weakPhrase: "weak seed term as a phrase",
	strongWord: "strong seed term in the posts", weakWord: "weak seed term in the posts",
	strongInName: "strong seed term in the name", weakInName: "weak seed term in the name",
	strongInRelated: "strong seed term in a related name", weakInRelated: "weak seed term in a related name",
	nameEnding: "name term that ends the name", nameTerm: "name term elsewhere in the name",
	relatedNameTerm: "name term in a related name",
	typesOfPhrases:  "learned types of the phrases", typesOfWords: "learned types of the posts' words",
	typesOfEntity: "learned types of the name", typesOfRelated: "learned types of related names",
	typesOfNameWords: "learned types of the name's words", inferredTypes: "inferred mixture of types",
}

const (
	// minShare is the share of an event's posts below which a phrase or word is ignored.
	minShare = 0.03
	// halfTrust is the number of tokens at which the counts of a word or name have half their weight.
	halfTrust = 10
	// The prior and the rounds of linklda.Infer.
	eventAlpha, eventRounds = 0.1, 3
)

// evidence is an event's features. Its slices are reused from one event to the next.
type evidence struct {
	*labeling
	seeds   lexicon
	values  [][featureCount]float64 // for each class
	terms   []termUse
	mixture []float64 // the event's share of each learned type

	byType      [inferredTypes - firstLearned][]float64
	tokens      []linklda.Evidence
	likelihoods []linklda.Count // backs tokens
	words       []keyword.Hash
	scores      []float64
}

// termUse is a seed term that an event has, and how prominent it is there.
type termUse struct {
	key    keyword.Hash
	weight float64
}

var spareEvidence = sync.Pool{New: func() any { return new(evidence) }}

func zeroed[T any](list []T, n int) []T {
	list = slices.Grow(list[:0], n)[:n]
	clear(list)
	return list
}

func newEvidence(l *labeling) *evidence {
	ev := spareEvidence.Get().(*evidence)
	ev.labeling, ev.seeds = l, lexiconOf(l.Lang)
	ev.values, ev.mixture = zeroed(ev.values, len(l.classLabels)), zeroed(ev.mixture, len(l.Types))
	for i := range ev.byType {
		ev.byType[i] = zeroed(ev.byType[i], len(l.Types))
	}
	ev.terms, ev.tokens, ev.likelihoods = ev.terms[:0], ev.tokens[:0], ev.likelihoods[:0]
	return ev
}

func (ev *evidence) release() { spareEvidence.Put(ev) }

// gather computes an event's features. Sums are taken in a fixed order, so that the order of the
// posts changes no bit of the result.
func gather(l *labeling, e Event) *evidence {
	ev := newEvidence(l)
	ev.addPhrases(e)
	named := ev.addName(e.Entity)
	for _, name := range e.Related {
		named = append(named, ev.addRelated(name)...)
	}
	ev.addWords(e.Words, named)
	ev.finish()
	return ev
}

// prominence is the weight of something that n of an event's posts say. It grows more slowly than
// n, since one specific word in a few posts says more than a vague one in all of them.
func prominence(n, posts int) float64 {
	share := float64(n) / float64(max(n, posts))
	if share < minShare {
		return 0
	}
	return math.Pow(share, 0.6)
}

func (ev *evidence) addPhrases(e Event) {
	phrases := slices.Clone(e.Phrases)
	slices.SortFunc(phrases, func(a, b calendar.PhraseCount) int { return strings.Compare(a.Phrase, b.Phrase) })
	for _, p := range phrases {
		if weight := prominence(p.Posts, e.Posts); weight > 0 {
			ev.addTerm(strongPhrase, ev.seeds.strongest(p.Phrase), weight)
			ev.addCounts(typesOfPhrases, &ev.Phrases, phraseKey(p.Phrase), weight)
		}
	}
}

// addName returns the name's words. In a name most words lose their meaning (a band may be called
// Dead Letters), so they have features of their own.
func (ev *evidence) addName(name string) (named []keyword.Hash) {
	words := nameWords(name)
	ev.addCounts(typesOfEntity, &ev.Entities, entityKey(name), 1)
	for _, t := range ev.seeds.match(words) {
		if ev.addTerm(strongInName, t.term, 1); t.last {
			ev.addVotes(nameEnding, t.nameVotes, 1)
		} else {
			ev.addVotes(nameTerm, t.nameVotes, 1)
		}
	}
	for _, word := range words {
		named = append(named, keyword.Of(word))
		ev.addCounts(typesOfNameWords, &ev.Words, uint32(keyword.Of(word)), 1/float64(len(words)))
	}
	return named
}

// relatedProminence is how much a related name counts in the inferred mixture, beside the entry's own.
const relatedProminence = 0.3

func (ev *evidence) addRelated(name string) (named []keyword.Hash) {
	words := nameWords(name)
	ev.addCounts(typesOfRelated, &ev.Entities, entityKey(name), relatedProminence)
	for _, t := range ev.seeds.match(words) {
		ev.addTerm(strongInRelated, t.term, relatedProminence)
		ev.addVotes(relatedNameTerm, t.nameVotes, relatedProminence)
	}
	for _, word := range words {
		named = append(named, keyword.Of(word))
	}
	return named
}

func (ev *evidence) addWords(words, except []keyword.Hash) {
	ev.words = append(ev.words[:0], words...)
	words = ev.words
	slices.Sort(words)
	eachRun := func(visit func(w keyword.Hash, n int)) {
		for first, i := 0, 1; i <= len(words); i++ {
			if i == len(words) || words[i] != words[first] {
				visit(words[first], i-first)
				first = i
			}
		}
	}
	// The number of posts is not given. Estimate the least that it can be: a post gives at most MaxPerPost words,
	// and each of them once.
	posts := len(words) / keyword.MaxPerPost
	eachRun(func(_ keyword.Hash, n int) { posts = max(posts, n) })
	eachRun(func(w keyword.Hash, n int) {
		if weight := prominence(n, posts); weight > 0 && !slices.Contains(except, w) {
			ev.addTerm(strongWord, ev.seeds[w], weight)
			ev.addCounts(typesOfWords, &ev.Words, uint32(w), weight)
		}
	})
}

// addTerm adds a use of a seed term, to the given feature or, if the term is weak, to the next one.
func (ev *evidence) addTerm(ifStrong feature, t term, weight float64) {
	if t.text == "" {
		return
	}
	ev.terms = append(ev.terms, termUse{t.key, weight})
	ev.addVotes(ifStrong, t.votes, weight)
}

func (ev *evidence) addVotes(ifStrong feature, votes []linklda.Count, weight float64) {
	for _, v := range votes {
		f := ifStrong
		if v.N < strong {
			f++
		}
		ev.values[v.Topic][f] += weight
	}
}

// addCounts adds what LinkLDA learned of a phrase, entity or word.
func (ev *evidence) addCounts(f feature, in *table, key uint32, weight float64) {
	types, counts := in.find(key)
	if len(types) == 0 {
		return
	}
	total, first, byType := 0.0, len(ev.likelihoods), ev.byType[f-firstLearned]
	for _, n := range counts {
		total += float64(n)
	}
	weight *= total / (total + halfTrust)
	for i, t := range types {
		share := float64(counts[i]) / total
		byType[t] += float64(weight * share)
		ev.likelihoods = append(ev.likelihoods, linklda.Count{Topic: uint32(t), N: float32(share / (ev.Types[t].Share + minTypeShare))})
	}
	ev.tokens = append(ev.tokens, linklda.Evidence{Weight: weight, Likelihoods: ev.likelihoods[first:]})
}

// minTypeShare keeps a nearly empty type from seeming the best explanation of every token that it has seen once.
const minTypeShare = 0.001

// finish infers the event's mixture of types, and turns evidence for types into evidence for labels.
func (ev *evidence) finish() {
	linklda.Infer(ev.mixture, ev.tokens, eventAlpha, eventRounds)
	sum := 1.0 // so that little evidence gives a small mixture
	for _, n := range ev.mixture {
		sum += n
	}
	for t, meaning := range ev.meanings() {
		ev.mixture[t] /= sum
		for _, part := range meaning {
			values := &ev.values[part.Topic]
			for i, byType := range ev.byType {
				values[firstLearned+feature(i)] += float64(byType[t] * float64(part.N))
			}
			values[inferredTypes] += float64(ev.mixture[t] * float64(part.N))
		}
	}
	// Take diminishing returns: the first piece of evidence for a label counts more than the fifth.
	for class := range ev.values {
		for f, value := range ev.values[class] {
			ev.values[class][f] = math.Sqrt(value)
		}
	}
}
