package tagger

import (
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// Tagger applies a Model without allocating. It serves one goroutine.
type Tagger struct {
	model      *Model
	pos, spans *scorer
	passes     []*scorer // both, or only pos while a model is being trained
	posDecoder *crf.Decoder
	// decoder is the one of the two that the last sentence used.
	decoder, casedDecoder, lowerCaseDecoder *spanDecoder

	sentence sentence
	unknown  unknownWords
	// For each token: the set of its parts of speech that survive the beam, and its best one.
	near   []uint64
	labels []uint8
}

// NewTagger returns a tagger for one goroutine.
func (m *Model) NewTagger() *Tagger {
	t := &Tagger{model: m, pos: newScorer(m, &m.pos)}
	t.passes, t.posDecoder = append(t.passes, t.pos), m.POS.NewDecoder(t.pos.scores)
	if m.spans.layout != nil {
		t.spans = newScorer(m, &m.spans)
		t.passes = append(t.passes, t.spans)
		t.casedDecoder = newSpanDecoder(t.spans.scores, m.Entities, m.Events, m.SpanBeam)
		t.lowerCaseDecoder = newSpanDecoder(t.spans.scores, m.Entities.Shifted(outside, -m.LowerCaseBias), m.Events, m.SpanBeam)
	}
	return t
}

// Tag sets the parts of speech, entities and event phrases of d from its tokens, reusing its slices.
func (t *Tagger) Tag(d *doc.Doc) {
	m, tokens := t.model, d.Tokens
	t.tagPOS(tokens)
	d.POS = resized(d.POS, len(tokens))
	pos, tags := d.POS[:len(tokens)], m.Tags
	for i, y := range t.labels[:len(tokens)] {
		pos[i] = tags[y]
	}
	d.Entities, d.Events = d.Entities[:0], d.Events[:0]
	if t.spans == nil {
		return
	}

	t.spans.sum(&t.sentence, &t.unknown)
	if t.decoder = t.casedDecoder; t.sentence.style == styleLower {
		t.decoder = t.lowerCaseDecoder
	}
	decoder := t.decoder
	decoder.start(tokens)
	d.Entities = decoder.appendBest(d.Entities, &decoder.entities)
	if !m.OnlyDecodedNames && t.sentence.style > styleOpenings && t.sentence.hasRuns {
		d.Entities = addTitle(d.Entities, tokens, pos, t.sentence.tokens())
	}
	for _, name := range d.Entities {
		decoder.exclude(name) // a word in a name is no event phrase
	}
	d.Events = decoder.appendBest(d.Events, &decoder.events)
}

// tagPOS describes the tokens, and leaves their parts of speech in t.labels and in their facts.
func (t *Tagger) tagPOS(tokens []token.Token) {
	m := t.model
	m.lookUp(&t.sentence, tokens)
	t.unknown.find(tokens, t.sentence.words, m.Affixes)
	for _, s := range t.passes {
		s.chooseWords(t.sentence.words, &t.unknown)
	}
	m.describe(&t.sentence, tokens)
	for _, s := range t.passes {
		s.hashKeys(&t.sentence)
	}
	for _, s := range t.passes {
		s.chooseBlocks(len(tokens))
	}
	t.pos.sum(&t.sentence, &t.unknown)

	t.near, t.labels = resized(t.near, len(tokens)), resized(t.labels, len(tokens))
	t.pos.scores.NearBest(t.near, m.POSBeam)
	near, labels := t.near, uint64(1)<<m.POS.Labels-1
	for i, set := range near {
		near[i] = max(set&labels, 1) // only a damaged model leaves no label
	}
	t.posDecoder.Best(t.labels, near)
	all := t.sentence.tokens()[:len(t.labels)]
	for i, y := range t.labels {
		all[i].tag = y + 1
	}
}
