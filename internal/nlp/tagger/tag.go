package tagger

import (
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// Tagger applies a Model without allocating. It serves one goroutine.
type Tagger struct {
	model             *Model
	pos, spans        scorer
	passes            []*scorer // both, or only pos while a model is being trained
	lowerCaseEntities crf.Chain
	sentence          sentence
	unknown           unknownWords
	scores            crf.Scores
	decoder           crf.Decoder
	// For each token: the labels that it can have, those of them that are within the beam, and the best.
	allowed, near []uint64
	labels        []uint8
}

// NewTagger returns a tagger for one goroutine.
func (m *Model) NewTagger() *Tagger {
	t := &Tagger{model: m, pos: newScorer(&m.pos, m.Affixes)}
	t.passes = append(t.passes, &t.pos)
	if m.spans.layout != nil {
		t.spans = newScorer(&m.spans, m.Affixes)
		t.passes = append(t.passes, &t.spans)
		t.lowerCaseEntities = m.Entities.Shifted(outside, -m.LowerCaseBias)
	}
	return t
}

// Tag sets the parts of speech, entities and event phrases of d from its tokens, reusing its slices.
func (t *Tagger) Tag(d *doc.Doc) {
	m := t.model
	t.tagPOS(d.Tokens)
	d.POS = resized(d.POS, len(t.labels))
	for i, y := range t.labels {
		d.POS[i] = m.Tags[y]
	}
	d.Entities, d.Events = d.Entities[:0], d.Events[:0]
	if m.spans.layout == nil {
		return
	}

	t.spans.addBlocks(&t.scores, &t.sentence, &t.unknown)
	t.allowed = resized(t.allowed, len(d.Tokens))
	for i := range d.Tokens {
		t.allowed[i] = spanLabelsFor(d.Tokens[i].Kind, entityLabels)
	}
	entities := &m.Entities
	if t.sentence.style == styleLower {
		entities = &t.lowerCaseEntities
	}
	d.Entities = t.decodeSpans(d.Entities, entities)

	for i := range t.allowed {
		t.allowed[i] &= 1<<eventLabels - 1
	}
	for _, name := range d.Entities {
		for i := name.First; i < name.End; i++ {
			t.allowed[i] = 1 << outside // a word in a name is no event phrase
		}
	}
	d.Events = t.decodeSpans(d.Events, &m.Events)
}

// tagPOS describes the tokens, and leaves their parts of speech in t.labels and in their facts.
func (t *Tagger) tagPOS(tokens []token.Token) {
	m := t.model
	m.lookUp(&t.sentence, tokens)
	t.unknown.find(tokens, t.sentence.words, m.Affixes)
	for _, s := range t.passes {
		s.wordBlocks.Prefetch(t.sentence.words)
	}
	m.describe(&t.sentence, tokens)
	for _, s := range t.passes {
		s.placeKeys(&t.sentence, &t.unknown)
	}
	for _, s := range t.passes {
		s.findBlocks()
	}
	t.pos.addBlocks(&t.scores, &t.sentence, &t.unknown)

	t.near = resized(t.near, len(tokens))
	t.scores.Near(t.near, crf.BestLane, m.POSBeam)
	labels := uint64(1)<<m.POS.Labels - 1
	for i, set := range t.near {
		t.near[i] = max(set&labels, 1) // only a damaged model leaves no label
	}
	t.labels = t.decoder.Best(t.labels[:0], &m.POS, &t.scores, t.near)
	all := t.sentence.tokens()[:len(t.labels)]
	for i, y := range t.labels {
		all[i].tag = y + 1
	}
}

// decodeSpans appends the best spans that the allowed labels can make.
func (t *Tagger) decodeSpans(spans []doc.Span, chain *crf.Chain) []doc.Span {
	t.scores.Near(t.near, chain.FirstLane+outside, t.model.SpanBeam)
	near, shift := t.near[:len(t.allowed)], uint(chain.FirstLane)%crf.MaxLabels
	for i, allowed := range t.allowed {
		near[i] = near[i] >> shift & allowed
	}
	t.labels = t.decoder.Best(t.labels[:0], chain, &t.scores, near)
	return appendSpans(spans, t.labels)
}

// spanLabelsFor returns the labels that a kind of token can have.
func spanLabelsFor(kind token.Kind, labels int) uint64 {
	if kind > token.Punct {
		return 1 << outside
	}
	return 1<<labels - 1
}

// appendSpans appends the spans that labels mark. A span may start at any label but outside.
func appendSpans(spans []doc.Span, labels []uint8) []doc.Span {
	open := false
	for i, y := range labels {
		if open && (y == inside || y == last) {
			spans[len(spans)-1].End++
		} else if y != outside {
			spans = append(spans, doc.Span{First: int32(i), End: int32(i + 1)})
		}
		open = y == begin || y == inside
	}
	return spans
}

// spanLabels is the inverse of appendSpans, with that many labels.
func spanLabels(spans []doc.Span, length, labels int) []uint8 {
	marks := make([]uint8, length)
	for _, s := range spans {
		for i := s.First; i < s.End; i++ {
			marks[i] = inside
		}
		marks[s.First] = begin
		if labels == entityLabels {
			marks[s.End-1] = last
			if s.End-s.First == 1 {
				marks[s.First] = single
			}
		}
	}
	return marks
}
