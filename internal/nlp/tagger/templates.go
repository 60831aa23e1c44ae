package tagger

// layout is the features of a pass. Changing one changes the model format's version.
type layout struct {
	word      window
	templates []template
}

// template is one way to describe a token and its neighbours.
type template struct {
	window
	// limit is the most keys that a model keeps, the most frequent first.
	limit int
	// lexical marks a template whose keys identify particular words. Training sometimes hides those keys
	// (dropout), so that the other templates learn enough to tag new words.
	lexical bool
	// repetitive says that a thousand keys cover nearly all tokens, so that a cache of them pays.
	repetitive bool
	// keys writes each token's key.
	keys func(keys []uint64, s *sentence)
}

var posLayout = layout{
	word: window{0, 1},
	templates: []template{
		{window: window{-1, 4}, limit: 4000, keys: func(keys []uint64, s *sentence) {
			this := s.facts(0, keys)
			for t := range keys {
				keys[t] = uint64(this[t].role)
			}
		}},
		{window: window{0, 1}, limit: 2000, repetitive: true, keys: func(keys []uint64, s *sentence) {
			this, next, style := s.facts(0, keys), s.facts(1, keys), uint64(s.style)
			for t := range keys {
				keys[t] = this[t].shape | style | uint64(next[t].letterCase)<<40
			}
		}},
		{window: window{0, 2}, limit: 4000, keys: rolePairKeys(1)},
	},
}

// The templates of spansLayout that are treated specially.
const (
	wordPair = iota // its key is pairKey
	ownWord         // only Adapt gives it keys, so that words outside the vocabulary can be learnt
	_
	tagPair // the only one that has to wait for the parts of speech

	firstRunTemplate = 7 // from here on, the keys are runKeys
)

func (l *layout) usesTags(template int) bool { return l == &spansLayout && template == tagPair }

var spansLayout = layout{
	word: window{-2, 5},
	templates: []template{
		// Options.MaxPairs is this one's limit.
		wordPair: {window: window{0, 2}, lexical: true, keys: func(keys []uint64, s *sentence) {
			this, next := s.hashes[:len(keys)], s.hashes[1:][:len(keys)]
			for t := range keys {
				keys[t] = pairKey(this[t], next[t])
			}
		}},
		ownWord: {window: window{0, 1}, lexical: true, keys: func(keys []uint64, s *sentence) { copy(keys, s.hashes) }},
		{window: window{-2, 5}, limit: 2000, repetitive: true, keys: func(keys []uint64, s *sentence) {
			this, style := s.facts(0, keys), uint64(s.style)
			for t := range keys {
				keys[t] = this[t].shape | style
			}
		}},
		tagPair: {window: window{-2, 5}, limit: 2000, repetitive: true, keys: func(keys []uint64, s *sentence) {
			this, next := s.facts(0, keys), s.facts(1, keys)
			for t := range keys {
				keys[t] = uint64(this[t].tag)<<16 | uint64(next[t].tag)<<8
			}
		}},
		{window: window{-1, 3}, limit: 4000, keys: func(keys []uint64, s *sentence) {
			before, this, next, trust := s.facts(-1, keys), s.facts(0, keys), s.facts(1, keys), s.trust()
			for t := range keys {
				keys[t] = uint64(before[t].look)<<32 | uint64(this[t].look)<<20 | uint64(next[t].look)<<8 | trust
			}
		}},
		{window: window{-1, 3}, limit: 8000, keys: func(keys []uint64, s *sentence) {
			before, this := s.facts(-1, keys), s.facts(0, keys)
			for t := range keys {
				keys[t] = uint64(before[t].role)<<16 | uint64(this[t].class)
			}
		}},
		{window: window{0, 3}, limit: 8000, keys: rolePairKeys(2)},
		{window: window{0, 1}, limit: 4000, repetitive: true, keys: func(keys []uint64, s *sentence) {
			this, trust := s.facts(0, keys), s.trust()
			for t := range keys {
				keys[t] = uint64(this[t].head)<<2 | trust
			}
		}},
		{window: window{0, 1}, limit: 4000, repetitive: true, keys: func(keys []uint64, s *sentence) {
			this := s.facts(0, keys)
			for t := range keys {
				keys[t] = uint64(this[t].beyond)
			}
		}},
		{window: window{-1, 4}, limit: 2000, repetitive: true, keys: func(keys []uint64, s *sentence) {
			this, trust := s.facts(0, keys), s.trust()
			for t := range keys {
				keys[t] = this[t].link | trust<<2
			}
		}},
	},
}

// rolePairKeys returns a template's keys that pair the role of token i (see usage) with that of token i+ahead.
func rolePairKeys(ahead int) func([]uint64, *sentence) {
	return func(keys []uint64, s *sentence) {
		this, other := s.facts(0, keys), s.facts(ahead, keys)
		for t := range keys {
			keys[t] = uint64(this[t].role)<<16 | uint64(other[t].role)
		}
	}
}

// keys returns each token's key, by template.
func (l *layout) keys(s *sentence) [][]uint64 {
	keys := make([][]uint64, len(l.templates))
	for k, t := range l.templates {
		keys[k] = make([]uint64, len(s.words))
		t.keys(keys[k], s)
	}
	return keys
}

func (s *sentence) trust() uint64 { return uint64(trustOf[s.style]) }

// trustOf groups the styles by what capitals say of names: 0 if the writer hardly uses them, 1 if they are
// informative, and 2 if nearly every word has one.
var trustOf = [...]uint8{styleLower: 0, styleOpenings: 0, styleCareful: 1, styleEmphatic: 1, styleHeadline: 2, styleShouting: 2}

func pairKey(first, second uint64) uint64 { return first*31 + second }
