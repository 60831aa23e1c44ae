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
	decoders   struct{ pos, entities, lowerCaseEntities, events *crf.Decoder }

	sentence sentence
	unknown  unknownWords
	// For each token: whether it can be in a span, the set of its labels that survive the beam, and its best
	// label.
	spannable []bool
	near      []uint64
	labels    []uint8
	// nearOutside is like near, for the span pass. One byte holds both the entity labels and the event labels that
	// score near "outside".
	nearOutside  []uint8
	outsideLanes crf.References
}

// NewTagger returns a tagger for one goroutine.
func (m *Model) NewTagger() *Tagger {
	t := &Tagger{model: m, pos: newScorer(m, &m.pos)}
	t.passes, t.decoders.pos = append(t.passes, t.pos), m.POS.NewDecoder(t.pos.scores)
	if m.spans.layout != nil {
		t.spans = newScorer(m, &m.spans)
		t.passes = append(t.passes, t.spans)
		for _, chain := range []crf.Chain{m.Entities, m.Events} {
			t.outsideLanes.Set(chain.FirstLane, chain.Labels, chain.FirstLane+outside)
		}
		lowerCase := m.Entities.Shifted(outside, -m.LowerCaseBias)
		t.decoders.entities, t.decoders.lowerCaseEntities = m.Entities.NewDecoder(t.spans.scores), lowerCase.NewDecoder(t.spans.scores)
		t.decoders.events = m.Events.NewDecoder(t.spans.scores)
	}
	return t
}

// Tag sets the parts of speech, entities and event phrases of d from its tokens, reusing its slices.
func (t *Tagger) Tag(d *doc.Doc) {
	m, tokens := t.model, d.Tokens
	t.tagPOS(tokens)
	d.POS, t.spannable = resized(d.POS, len(tokens)), resized(t.spannable, len(tokens))
	pos, spannable, tags := d.POS[:len(tokens)], t.spannable[:len(tokens)], m.Tags
	for i, y := range t.labels[:len(tokens)] {
		pos[i], spannable[i] = tags[y], tokens[i].Kind <= token.Punct
	}
	d.Entities, d.Events = d.Entities[:0], d.Events[:0]
	if t.spans == nil {
		return
	}

	t.spans.sum(&t.sentence, &t.unknown)
	t.nearOutside = resized(t.nearOutside, len(tokens))
	t.spans.scores.NearReference(t.nearOutside, &t.outsideLanes, m.SpanBeam)
	entities := t.decoders.entities
	if t.sentence.style == styleLower {
		entities = t.decoders.lowerCaseEntities
	}
	d.Entities = t.decodeSpans(d.Entities, &m.Entities, entities)
	if !m.OnlyDecodedNames && t.sentence.style > styleOpenings && t.sentence.hasRuns {
		d.Entities = addTitle(d.Entities, tokens, pos, t.sentence.tokens())
	}
	for _, name := range d.Entities {
		for i := name.First; i < name.End; i++ {
			spannable[i] = false // a word in a name is no event phrase
		}
	}
	d.Events = t.decodeSpans(d.Events, &m.Events, t.decoders.events)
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
	t.decoders.pos.Best(t.labels, near)
	all := t.sentence.tokens()[:len(t.labels)]
	for i, y := range t.labels {
		all[i].tag = y + 1
	}
}

// decodeSpans appends the best spans of the tokens that are spannable.
func (t *Tagger) decodeSpans(spans []doc.Span, chain *crf.Chain, decoder *crf.Decoder) []doc.Span {
	near, spannable := t.nearOutside, t.spannable[:len(t.nearOutside)]
	lanes := uint8(1<<chain.Labels-1) << chain.FirstLane
	within := lanes &^ (1 << (chain.FirstLane + outside))
	// Most tokens can only be outside. Each stretch of others is decoded by itself.
	for i := uint(0); i < uint(len(near)); i++ {
		if near[i]&within == 0 || !spannable[i] {
			continue
		}
		first, allowed := int(i), t.near[:0]
		for ; i < uint(len(near)) && near[i]&within != 0 && spannable[i]; i++ {
			allowed = append(allowed, uint64(near[i]&lanes>>(chain.FirstLane&7)))
		}
		path := t.labels[:len(allowed)]
		decoder.Stretch(path, allowed, first, outside, outside)
		spans = appendSpans(spans, first, path)
	}
	return spans
}

// appendSpans appends the spans that the labels from a token on mark. A span may start at any label but outside.
func appendSpans(spans []doc.Span, first int, labels []uint8) []doc.Span {
	open := false
	for i, y := range labels {
		if open && (y == inside || y == last) {
			spans[len(spans)-1].End++
		} else if y != outside {
			spans = append(spans, doc.Span{First: int32(first + i), End: int32(first + i + 1)})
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
