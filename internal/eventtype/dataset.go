package eventtype

import (
	"cmp"
	"maps"
	"slices"

	"twical/internal/keyword"
	"twical/shared/ml/linklda"
)

// The fields of the LinkLDA corpus.
const (
	entityField = iota
	dayField
	wordField
	fieldCount
)

// minUses is how many posts must use a phrase, entity or word for it to be learned.
const minUses = 2

// dataset is one language's observations as the sampler takes them.
type dataset struct {
	Lang   string
	Posts  int
	Corpus linklda.Corpus
	// The documents and the words of two fields, each by ascending key.
	Phrases, Entities, Words vocabulary
}

// vocabulary numbers phrases, entities, days or words.
type vocabulary struct {
	Keys  []uint32
	Texts []string // the commonest spelling, if there is any
}

// census counts the posts that use each spelling of each key.
type census map[spelling]int

type spelling struct {
	key  uint32
	text string
}

// vocabulary returns the keys that are used often enough, and the number of each.
func (c census) vocabulary() (vocabulary, map[uint32]int32) {
	uses := map[uint32]int{}
	for s, n := range c {
		uses[s.key] += n
	}
	var v vocabulary
	ids := map[uint32]int32{}
	for _, s := range slices.SortedFunc(maps.Keys(c), func(a, b spelling) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return cmp.Or(c[b]-c[a], cmp.Compare(a.text, b.text))
	}) {
		if _, seen := ids[s.key]; !seen && uses[s.key] >= minUses {
			ids[s.key] = int32(len(v.Keys))
			v.Keys, v.Texts = append(v.Keys, s.key), append(v.Texts, s.text)
		}
	}
	return v, ids
}

// newDataset gives each of a post's phrases all of the post's entities, days and words.
func newDataset(lang string, posts []Observation) *dataset {
	keys := make([][fieldCount][]uint32, len(posts))
	phrases, fields := census{}, [fieldCount]census{{}, {}, {}}
	for i, o := range posts {
		note := func(field int, s spelling) {
			fields[field][s]++
			keys[i][field] = append(keys[i][field], s.key)
		}
		for _, phrase := range o.Phrases {
			phrases[spelling{phraseKey(phrase), phrase}]++
		}
		for _, name := range o.Entities {
			note(entityField, spelling{entityKey(name), name})
		}
		for _, day := range o.Days {
			note(dayField, spelling{key: uint32(day)})
		}
		for _, word := range o.Words {
			note(wordField, spelling{key: uint32(word)})
		}
	}

	d := &dataset{Lang: lang, Posts: len(posts)}
	var docs map[uint32]int32
	d.Phrases, docs = phrases.vocabulary()
	d.Corpus.Docs = len(docs)
	for f, kept := range [fieldCount]*vocabulary{entityField: &d.Entities, dayField: {}, wordField: &d.Words} {
		var words map[uint32]int32
		*kept, words = fields[f].vocabulary()
		field := linklda.Field{Words: len(words)}
		for i, o := range posts {
			for _, phrase := range o.Phrases {
				doc, known := docs[phraseKey(phrase)]
				for _, key := range keys[i][f] {
					if word, ok := words[key]; ok && known {
						field.Tokens = append(field.Tokens, linklda.Token{Doc: doc, Word: word})
					}
				}
			}
		}
		d.Corpus.Fields = append(d.Corpus.Fields, field)
	}
	return d
}

// sound reports whether a dataset that was read agrees with its corpus.
func (d *dataset) sound() bool {
	fits := func(v vocabulary, n int) bool { return len(v.Keys) == n && len(v.Texts) == n }
	return len(d.Corpus.Fields) == fieldCount && fits(d.Phrases, d.Corpus.Docs) &&
		fits(d.Entities, d.Corpus.Fields[entityField].Words) && fits(d.Words, d.Corpus.Fields[wordField].Words)
}

// seed sets the priors. Each type that a user has labelled gets a topic for its phrases, so that
// the fit finds it again. Then each label that the posts bear out gets one for its strong terms.
// At least a third of the topics stay free. A seed weighs a fraction of its term's own tokens.
func (d *dataset) seed(topics int, overrides []Override) {
	words := &d.Corpus.Fields[wordField]
	docSizes, wordSizes := make([]int32, d.Corpus.Docs), make([]int32, words.Words)
	for _, field := range d.Corpus.Fields {
		for _, t := range field.Tokens {
			docSizes[t.Doc]++
		}
	}
	for _, t := range words.Tokens {
		wordSizes[t.Word]++
	}

	type group struct {
		docs, words []int
		size        int32
	}
	var groups []group
	claimed := map[int]bool{}
	for _, o := range overrides {
		var g group
		for _, phrase := range o.Phrases {
			if doc, ok := slices.BinarySearch(d.Phrases.Keys, phraseKey(phrase)); ok && o.Lang == d.Lang {
				g.docs, claimed[doc] = append(g.docs, doc), true
			}
		}
		if len(g.docs) > 0 {
			groups = append(groups, g)
		}
	}

	seeds, byLabel := lexiconOf(d.Lang), make([]group, len(labels))
	for doc, phrase := range d.Phrases.Texts {
		if label, ok := strongLabel(seeds.strongest(phrase).votes); ok && !claimed[doc] {
			byLabel[label].docs = append(byLabel[label].docs, doc)
			byLabel[label].size += docSizes[doc]
		}
	}
	for word, key := range d.Words.Keys {
		if label, ok := strongLabel(seeds[keyword.Hash(key)].votes); ok {
			byLabel[label].words = append(byLabel[label].words, word)
		}
	}
	slices.SortStableFunc(byLabel, func(a, b group) int { return cmp.Compare(b.size, a.size) })
	groups = append(groups, slices.DeleteFunc(byLabel, func(g group) bool { return g.size == 0 })...)

	// The cap keeps the seeds of a full sample within the sampler's limit.
	const heaviest = 2000
	for topic, g := range head(groups, topics*2/3) {
		for _, doc := range g.docs {
			d.Corpus.Seeds = append(d.Corpus.Seeds, linklda.Seed{Item: int32(doc), Topic: int32(topic), Count: 1 + docSizes[doc]*2/5})
		}
		for _, word := range g.words {
			words.Seeds = append(words.Seeds, linklda.Seed{Item: int32(word), Topic: int32(topic), Count: 1 + min(wordSizes[word]/4, heaviest)})
		}
	}
}
