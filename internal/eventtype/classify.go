package eventtype

import (
	"math"
	"slices"
	"strings"

	"twical/internal/eventtype/cue"
	"twical/shared/calendar"
	"twical/shared/ml/linklda"
)

// Event is an aggregate event: what the posts behind one calendar entry say.
type Event struct {
	Lang    string
	Entity  string   // as written
	Related []string // as written
	Posts   int
	Phrases []calendar.PhraseCount
	Words   []cue.Word // the words of some or all of its posts, end to end, in any order
}

// Sources says what a classification may go by.
type Sources uint8

// The sources of evidence.
const (
	FromSeeds  Sources = 1 << iota // the seed terms
	FromCounts                     // what LinkLDA learned
)

// The weight of each kind of evidence, where a strong seed term that every post uses has 1.
// They were chosen on the SemEval posts of 2015 and the Congress posts of 2022.
const (
	relatedWeight     = 0.3 // of a related entity, beside the head
	entityWeight      = 1.5 // of what was learned of a whole name
	nameWordsWeight   = 0.3 // of what was learned of its words, together
	lastNameWeight    = 2   // of a name term that ends the name
	innerNameWeight   = 0.7 // of a name term elsewhere in it
	plainInNameWeight = 0.2 // of another seed term in a name
	learnedWeight     = 0.7 // of learned counts, beside a seed term
	otherWeight       = 0.2 // what Other has without any evidence
)

const (
	minShare = 0.03 // of an event's posts, below which a phrase or word is passed over
	// doubt is the number of tokens at which learned counts have half their weight.
	doubt = 20
	// crowding lowers mixed evidence for a large class, which gathers vague words.
	crowding = 15
	// The prior and the rounds of linklda.Infer.
	eventAlpha, eventRounds = 1, 3
)

// Classify returns the event's most probable label, and its probability.
func (m *Model) Classify(e Event) (label string, probability float64) {
	return m.ClassifyBy(e, FromSeeds|FromCounts)
}

// ClassifyBy is Classify with only some sources of evidence, to measure what each is worth.
func (m *Model) ClassifyBy(e Event, sources Sources) (label string, probability float64) {
	l := m.labelings[e.Lang]
	if l == nil {
		return renamed(Other, m.overrides), 1
	}
	b := newBallot(l, sources)
	b.addPhrases(e)
	named := b.addName(e.Entity, 1)
	for _, name := range e.Related {
		named = append(named, b.addName(name, relatedWeight)...)
	}
	b.addWords(e.Words, named)
	return b.label(b.count())
}

// ballot gathers the evidence about one event.
type ballot struct {
	*labeling
	sources  Sources
	seeds    lexicon
	evidence []linklda.Evidence
	arena    []linklda.Count // backs the learned evidence
	byClass  []float64       // scratch
	byType   []float64       // the learned evidence for each type
}

func newBallot(l *labeling, sources Sources) *ballot {
	b := &ballot{
		labeling: l, sources: sources,
		byClass: make([]float64, len(l.classLabels)), byType: make([]float64, len(l.Types)),
	}
	if sources&FromSeeds != 0 {
		b.seeds = lexiconOf(l.Lang)
	}
	return b
}

// prominence is the weight of something that n of an event's posts say. It grows more slowly than
// n, since one telling word in a few posts says more than a vague one in all of them.
func prominence(n, posts int) float64 {
	share := float64(n) / float64(max(n, posts))
	if share < minShare {
		return 0
	}
	return math.Pow(share, 0.6)
}

func (b *ballot) addPhrases(e Event) {
	phrases := slices.Clone(e.Phrases)
	slices.SortFunc(phrases, func(a, b calendar.PhraseCount) int { return strings.Compare(a.Phrase, b.Phrase) })
	for _, p := range phrases {
		if weight := prominence(p.Posts, e.Posts); weight > 0 {
			b.addSeed(b.seeds.phraseVotes(p.Phrase), weight)
			b.addLearned(&b.Phrases, phraseKey(p.Phrase), weight)
		}
	}
}

// addName returns the name's words. In a name most words lose their meaning (a band may be called
// Dead Letters), but a few, such as Cup and Day, tell the type.
func (b *ballot) addName(name string, weight float64) (named []cue.Word) {
	words := nameWords(name)
	b.addLearned(&b.Entities, entityKey(name), weight*entityWeight)
	for _, t := range b.seeds.match(words) {
		switch {
		case len(t.nameVotes) == 0:
			b.addSeed(t.votes, weight*plainInNameWeight)
		case t.last:
			b.addSeed(t.nameVotes, weight*lastNameWeight)
		default:
			b.addSeed(t.nameVotes, weight*innerNameWeight)
		}
	}
	for _, word := range words {
		named = append(named, cue.Of(word))
		b.addLearned(&b.Words, uint32(cue.Of(word)), weight*nameWordsWeight/float64(len(words)))
	}
	return named
}

func (b *ballot) addWords(words, except []cue.Word) {
	words = slices.Clone(words)
	slices.Sort(words)
	eachRun := func(visit func(w cue.Word, n int)) {
		for first, i := 0, 1; i <= len(words); i++ {
			if i == len(words) || words[i] != words[first] {
				visit(words[first], i-first)
				first = i
			}
		}
	}
	// A post gives a word once, and a limited number of words.
	posts := len(words) / cue.MaxPerPost
	eachRun(func(_ cue.Word, n int) { posts = max(posts, n) })
	eachRun(func(w cue.Word, n int) {
		if weight := prominence(n, posts); weight > 0 && !slices.Contains(except, w) {
			b.addSeed(b.seeds[w].votes, weight)
			b.addLearned(&b.Words, uint32(w), weight)
		}
	})
}

func (b *ballot) addSeed(votes []linklda.Count, weight float64) {
	if len(votes) > 0 {
		b.evidence = append(b.evidence, linklda.Evidence{Weight: weight * float64(strength(votes)), Likelihoods: votes})
	}
}

// addLearned adds what the trained counts say of a phrase, entity or word. It speaks for a class
// only as far as it is more common there than everything is, so vague words say nothing, and the
// corpus's favourite subject does not win by default.
func (b *ballot) addLearned(in *table, key uint32, weight float64) {
	types, counts := in.find(key)
	if len(types) == 0 || b.sources&FromCounts == 0 {
		return
	}
	total := 0.0
	for _, n := range counts {
		total += float64(n)
	}
	weight *= total / (total + doubt)
	clear(b.byClass)
	for i, t := range types {
		share := float64(counts[i]) / total
		b.byClass[b.classOf[t]] += float64(share * b.trust[t])
		b.byType[t] += float64(weight * share)
	}
	first, sum := len(b.arena), 0.0
	for class, share := range b.byClass {
		if excess := share - b.classShares[class]; excess > 0.01 && class != otherIndex {
			excess /= 1 + float64(crowding*b.classShares[class]*(1-share))
			b.arena = append(b.arena, linklda.Count{Topic: uint32(class), N: float32(excess)})
			sum += excess
		}
	}
	if sum > 0 {
		b.evidence = append(b.evidence, linklda.Evidence{Weight: weight * sum * learnedWeight, Likelihoods: b.arena[first:]})
	}
}

// explain returns how much of the evidence each class explains.
func (b *ballot) explain() []float64 {
	linklda.Infer(b.byClass, b.evidence, eventAlpha, eventRounds)
	return b.byClass
}

// count returns the class that explains most of the evidence, and its probability. In
// proportion to the squares of what they explain, classes are about as often right as that says.
func (b *ballot) count() (class int, probability float64) {
	explained := b.explain()
	explained[otherIndex] += otherWeight
	var sum float64
	for c, n := range explained {
		explained[c] = float64(n * n)
		sum += explained[c]
	}
	class = slices.Index(explained, slices.Max(explained))
	return class, explained[class] / sum
}

// label names the winning class. If a user has given some of its types other labels, the
// learned evidence chooses among them.
func (b *ballot) label(class int, probability float64) (string, float64) {
	best, sum, byLabel := b.classLabels[class], 0.0, map[string]float64{}
	for t, label := range b.typeLabels {
		if b.classOf[t] == class {
			n := b.byType[t] + b.Types[t].Share/100 // the share decides only without evidence
			sum += n
			if byLabel[label] += n; byLabel[label] > byLabel[best] {
				best = label
			}
		}
	}
	if len(byLabel) > 1 && sum > 0 {
		probability *= byLabel[best] / sum
	}
	return best, probability
}
