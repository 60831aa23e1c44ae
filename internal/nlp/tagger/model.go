// Package tagger finds parts of speech, entities and event phrases with three CRFs, in any
// language, and trains them.
//
// Tagging takes two passes: one for parts of speech, and one that entities and event phrases share. A pass has a
// list of feature templates, such as "this word and the next". For each token, each template gives a key. The key
// selects a block of weights, which has a row for the token and for each of a few neighbours, with a weight for
// each label. A token's scores are the sum of the rows that fall on it.
//
// Features that depend on the word alone (its affixes, classes, usual case and dictionaries) are summed into the
// word's block during training, so a known word costs one lookup.
package tagger

import "twical/shared/ml/crf"

// Model is a language's taggers. It is used in place, from the bytes of its file, and is safe
// for many goroutines.
type Model struct {
	header
	vocabulary crf.Index
	usages     []byte // a usage per word
	pos, spans pass
	checksum   []byte
}

// header is the part of a model that is small enough to parse.
type header struct {
	Tags                  []string // the parts of speech
	Affixes               Affixes
	POS, Entities, Events crf.Chain
	Beams
	// LowerCaseBias is added to a token's score inside an entity, in a post without capitals.
	// There the model is less sure of names, and would miss many. It is in steps of crf.Unit.
	LowerCaseBias int16
	// OnlyDecodedNames turns off addTitle, so that a model of format version 1 tags as it did.
	OnlyDecodedNames bool `json:",omitempty"`
}

// Beams prune each token's labels before the Viterbi search, in steps of crf.Unit. Narrow ones are faster.
type Beams struct {
	POSBeam  uint16 // how far a part of speech may score below the token's best
	SpanBeam uint16 // how far a label inside a span may score below the label "outside"
}

// pass is the weights of one round of tagging.
type pass struct {
	layout  *layout
	width   int    // the bytes in a row
	words   []byte // a block per word of the vocabulary
	affixes table  // summed in place of a word that is not in the vocabulary
	tables  []table
}

// table holds a block of rows per key. Block 0 is for all the keys that it does not know.
type table struct {
	index  crf.Index
	blocks []byte
}

// window is the positions that a block has rows for, relative to its token.
type window struct{ first, rows int }

// The labels of a span. Event phrases use the first three, and entities all five.
const (
	outside = iota
	begin
	inside
	last
	single

	eventLabels  = last
	entityLabels = single + 1
	spansWidth   = entityLabels + eventLabels
)
