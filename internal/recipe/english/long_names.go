package english

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/tagger"
	"twical/internal/nlp/token"
)

// WithLongNames adds count examples in which an entity is replaced by a made-up name of several
// words. The same few real names fill most posts, so the taggers would learn them by heart and not
// by their form.
//
// It favours the two hard cases: a name with a link such as "of the" or "&" inside, and a name that opens its
// post, where any word has a capital. The taggers must not learn that every link joins a name, so it adds count/6
// examples from posts where a link stands between two separate names.
//
// Up to count more examples get a title made of ordinary words, which only its capitals show to be a name.
func WithLongNames(examples []tagger.Example, count int, seed uint64) []tagger.Example {
	var hosts, openingHosts, pairHosts []tagger.Example
	for _, e := range examples {
		if len(e.Entities) == 0 || !isTitle(e.Tokens[e.Entities[0].First]) {
			continue
		}
		hosts = append(hosts, e)
		if e.Entities[0].First == 0 {
			openingHosts = append(openingHosts, e)
		}
		if startsWithLinkedPair(e) {
			pairHosts = append(pairHosts, e)
		}
	}
	known, ordinary := longNamesOf(examples), ordinaryWordsOf(examples)
	if len(openingHosts) == 0 || len(known.plain) == 0 || len(known.linked) == 0 {
		return examples
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for range count {
		host := anyOf(random, anyOf(random, [][]tagger.Example{hosts, openingHosts}))
		examples = append(examples, withName(host, known.makeUp(random)))
	}
	for n := 0; n < count && len(ordinary) > 0; n++ {
		if host := anyOf(random, hosts); capitalsMarkNames(host) {
			examples = append(examples, withName(host, ordinary.makeUp(random)))
		}
	}
	for n := 0; n < count/6 && len(pairHosts) > 0; n++ {
		examples = append(examples, withName(anyOf(random, pairHosts), anyOf(random, known.plain)))
	}
	return examples
}

const madeUpWeight = 2

type name = []token.Token

// longNames are distinct names of several words.
type longNames struct {
	plain, linked []name
	beforeLink    map[string][]name // what stands before each link, in the linked names
}

func longNamesOf(examples []tagger.Example) longNames {
	names, seen := longNames{beforeLink: map[string][]name{}}, map[string]bool{}
	for _, e := range examples {
		for _, s := range e.Entities {
			n := e.Tokens[s.First:s.End]
			if len(n) < 2 || !isTitle(n[0]) || !isTitle(n[len(n)-1]) || seen[spelt(n)] {
				continue
			}
			seen[spelt(n)] = true
			if link := slices.IndexFunc(n, isLink); link < 0 {
				names.plain = append(names.plain, n)
			} else {
				names.linked = append(names.linked, n)
				names.beforeLink[n[link].Norm] = append(names.beforeLink[n[link].Norm], n[:link])
			}
		}
	}
	return names
}

// makeUp joins the start of one real name to the end of another. Either both have the same link, or neither has
// one.
func (names longNames) makeUp(random *rand.Rand) name {
	if random.IntN(2) == 0 {
		return slices.Concat(anyOf(random, names.plain)[:1], anyOf(random, names.plain)[1:])
	}
	end := anyOf(random, names.linked)
	end = end[slices.IndexFunc(end, isLink):]
	return slices.Concat(anyOf(random, names.beforeLink[end[0].Norm]), end)
}

// ordinaryWords are the nouns and adjectives that several posts have in lower case and outside a
// name. A word is listed again each time that its count doubles, so that common ones are drawn more often.
type ordinaryWords []token.Token

func ordinaryWordsOf(examples []tagger.Example) (words ordinaryWords) {
	const leastSeen = 4
	seen := map[string]uint{}
	for _, e := range examples {
		for i, tag := range e.POS {
			t := e.Tokens[i]
			if (tag == "NN" || tag == "NNS" || tag == "JJ") && t.Kind == token.Word && t.Case == token.Lower && len(t.Norm) > 2 && !isInName(e, i) {
				if seen[t.Norm]++; seen[t.Norm] >= leastSeen && bits.OnesCount(seen[t.Norm]) == 1 {
					t.Case = token.Title
					words = append(words, t)
				}
			}
		}
	}
	return words
}

func isInName(e tagger.Example, i int) bool {
	return slices.ContainsFunc(e.Entities, func(s doc.Span) bool { return int(s.First) <= i && i < int(s.End) })
}

// capitalsMarkNames reports whether a post uses capitals mainly for names: it has several words outside its names,
// and at most two of those have a capital.
func capitalsMarkNames(e tagger.Example) bool {
	var lower, raised int
	for i, t := range e.Tokens {
		if t.Kind == token.Word && t.Case == token.Lower {
			lower++
		} else if t.Kind == token.Word && !isInName(e, i) {
			raised++
		}
	}
	return lower >= 4 && raised <= 2
}

// makeUp returns a title such as "Velvet Foxes" or "Lanterns of the Deep".
func (words ordinaryWords) makeUp(random *rand.Rand) name {
	link := anyOf(random, []string{"", "", "", "", "", "of", "of the"})
	return slices.Concat(name{anyOf(random, words)}, new(token.Tokenizer).Split(link), name{anyOf(random, words)})
}

// startsWithLinkedPair reports whether only a link stands between the first two entities, as in "Ann Vale of the Red Cross".
func startsWithLinkedPair(e tagger.Example) bool {
	if len(e.Entities) < 2 || e.Entities[0].End-e.Entities[0].First < 2 {
		return false
	}
	between := spelt(e.Tokens[e.Entities[0].End:e.Entities[1].First])
	return between == "of " || between == "of the " || between == "& "
}

func anyOf[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func isTitle(t token.Token) bool { return t.Kind == token.Word && t.Case == token.Title }

func isLink(t token.Token) bool { return t.Case == token.Lower && t.Norm != "'s" || t.Norm == "&" }

func spelt(n name) (spelling string) {
	for _, t := range n {
		spelling += t.Norm + " "
	}
	return spelling
}

// withName returns the host post with its first entity replaced by a name. Only its entities are labelled.
func withName(host tagger.Example, n name) tagger.Example {
	old := host.Entities[0]
	e := tagger.Example{Tokens: slices.Concat(host.Tokens[:old.First], n, host.Tokens[old.End:]), Weight: madeUpWeight}
	longer := int32(len(n)) - (old.End - old.First)
	for _, s := range host.Entities {
		if s.First > old.First {
			s.First += longer
		}
		if s.End > old.First {
			s.End += longer
		}
		e.Entities = append(e.Entities, s)
	}
	return e
}
