package tagger

// layout is the features of a pass. Changing one changes the model format's version.
type layout struct {
	word      window
	templates []template
	// keys writes a key per template for each token.
	keys func(keys []tokenKeys, s *sentence)
}

const maxTemplates = 10

type tokenKeys [maxTemplates]uint64

// template is one way to describe a token and its neighbours.
type template struct {
	window
	// lexical marks a key that names words. Training hides those now and then, so that the other
	// templates learn enough to tag words that are new.
	lexical bool
	// limit is the most keys that a model keeps, the most frequent first.
	limit int
}

var posLayout = layout{
	word: window{0, 1},
	templates: []template{
		{window{-1, 4}, false, 4000},
		{window{0, 1}, false, 2000},
		{window{0, 2}, false, 4000},
	},
	keys: func(all []tokenKeys, s *sentence) {
		style := uint64(s.style)
		for t := range all {
			keys, around := &all[t], s.around(t)
			this, next := &around[2], &around[3]
			keys[0] = uint64(this.role)
			keys[1] = this.shape(style) | uint64(next.letterCase)<<40
			keys[2] = uint64(this.role)<<16 | uint64(next.role)
		}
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

func tagPairKey(this, next *facts) uint64 { return uint64(this.tag)<<16 | uint64(next.tag)<<8 }

// setTagPairKeys renews keys that were made before the sentence had its parts of speech.
func setTagPairKeys(keys []tokenKeys, s *sentence) {
	all := s.padded[padding:][:len(keys)+1]
	for t := range keys {
		keys[t][tagPair] = tagPairKey(&all[t], &all[t+1])
	}
}

var spansLayout = layout{
	word: window{-2, 5},
	templates: []template{
		wordPair: {window{0, 2}, true, 0}, // Options.MaxPairs is its limit
		ownWord:  {window{0, 1}, true, 0},
		{window{-2, 5}, false, 2000},
		{window{-2, 5}, false, 2000},
		{window{-1, 3}, false, 4000},
		{window{-1, 3}, false, 8000},
		{window{0, 3}, false, 8000},
		{window{0, 1}, false, 4000},
		{window{0, 1}, false, 4000},
		{window{-1, 4}, false, 2000},
	},
	keys: func(all []tokenKeys, s *sentence) {
		style, trust := uint64(s.style), uint64(trustOf[s.style])
		for t := range all {
			keys, around := &all[t], s.around(t)
			before, this, next := &around[1], &around[2], &around[3]
			keys[wordPair] = pairKey(s.hashes[t], s.hashes[t+1])
			keys[ownWord] = s.hashes[t]
			keys[2] = this.shape(style)
			keys[tagPair] = tagPairKey(this, next)
			keys[4] = uint64(before.look)<<32 | uint64(this.look)<<20 | uint64(next.look)<<8 | trust
			keys[5] = uint64(before.role)<<16 | uint64(this.class)
			keys[6] = uint64(this.role)<<16 | uint64(around[4].role)
			keys[7] = uint64(this.head)<<2 | trust
			keys[8] = uint64(this.beyond)
			keys[9] = this.link | trust<<2
		}
	},
}

// trustOf groups the styles: capitals are missing, telling, or everywhere.
var trustOf = [...]uint8{styleLower: 0, styleOpenings: 0, styleCareful: 1, styleEmphatic: 1, styleHeadline: 2, styleShouting: 2}

func pairKey(first, second uint64) uint64 { return first*31 + second }

// shape combines a token's case with what says how much that case means: what stands before it,
// how the word is usually written, and the post's style.
func (f *facts) shape(style uint64) uint64 {
	return uint64(f.kind)<<32 | uint64(f.letterCase)<<24 | uint64(f.opening)<<16 | uint64(f.casing)<<8 | style
}

// coarseShape fits 12 bits, to combine with its neighbours'.
func (f *facts) coarseShape() uint16 {
	return uint16(f.kind)<<8 | uint16(f.letterCase)<<4 | uint16(f.opening>>1)<<2 | uint16(f.casing+1)>>1&3
}
