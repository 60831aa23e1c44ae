package tagger

import (
	"encoding/binary"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/internal/swar"
	"twical/shared/ml/crf"
)

// spanDecoder finds the best entities and event phrases in a sentence's scores. Most tokens can only be outside
// a span, so it searches only the stretches of others.
type spanDecoder struct {
	scores           *crf.Scores
	entities, events spanChain
	beams, leeways   crf.LaneBeams

	tokens []token.Token
	// For each token, a byte with a bit for each label of both chains. near has the labels that survive the beam.
	// likely has those that score within their leeway of "outside": a stretch without one has no span.
	near, likely []uint8
	allowed      []uint64
	path         []uint8
}

type spanChain struct {
	*crf.Decoder
	firstLane     int
	lanes, within uint8 // the bits of its labels, and of those that are not "outside"
}

func newSpanDecoder(scores *crf.Scores, entities, events crf.Chain, beam uint16) *spanDecoder {
	d := &spanDecoder{scores: scores}
	add := func(c crf.Chain) spanChain {
		for y := range c.Labels {
			d.beams.Set(c.FirstLane+y, c.FirstLane+outside, beam)
			d.leeways.Set(c.FirstLane+y, c.FirstLane+outside, min(c.Leeway(y, outside), beam))
		}
		lanes := uint8(1<<c.Labels-1) << c.FirstLane
		return spanChain{c.NewDecoder(scores), c.FirstLane, lanes, lanes &^ (1 << (c.FirstLane + outside))}
	}
	d.entities, d.events = add(entities), add(events)
	return d
}

// start takes a sentence whose scores have been summed.
func (d *spanDecoder) start(tokens []token.Token) {
	d.tokens, d.near, d.likely = tokens, resized(d.near, len(tokens)), resized(d.likely, len(tokens))
	d.scores.NearReference(d.near, &d.beams)
	d.scores.NearReference(d.likely, &d.leeways)
	d.likely = binary.LittleEndian.AppendUint64(d.likely, 0) // so that eight can be read at a time
}

// exclude keeps some tokens out of the spans that are still to be found.
func (d *spanDecoder) exclude(span doc.Span) { clear(d.near[span.First:span.End]) }

// maySpan reports whether token i is neither excluded nor of a kind that no span has.
func (d *spanDecoder) maySpan(i int) bool { return d.near[i] != 0 && d.tokens[i].Kind <= token.Punct }

// appendBest appends one chain's best spans.
func (d *spanDecoder) appendBest(spans []doc.Span, c *spanChain) []doc.Span {
	near := d.near
	mayBeWithin := func(i int) bool { return uint(i) < uint(len(near)) && near[i]&c.within != 0 && d.maySpan(i) }
	for i := 0; i < len(near); {
		skipped := swar.Index(binary.LittleEndian.Uint64(d.likely[i:]) & (uint64(c.within) * swar.Ones))
		if i += skipped; skipped == 8 {
			continue
		} else if !mayBeWithin(i) {
			i++
			continue
		}
		for mayBeWithin(i - 1) {
			i--
		}
		first, allowed := i, d.allowed[:0]
		for ; mayBeWithin(i); i++ {
			allowed = append(allowed, uint64(near[i]&c.lanes>>(c.firstLane&7)))
		}
		d.allowed, d.path = allowed, resized(d.path, len(allowed))
		c.Stretch(d.path, allowed, first, outside, outside)
		spans = appendSpans(spans, first, d.path)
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
