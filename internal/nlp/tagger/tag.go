package tagger

import (
	"slices"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

const (
	// posBeam is how far below a token's best score a part of speech is still weighed in context.
	posBeam = 3 * crf.Unit
	// spanBeam is the same for the labels of a span, against the score for staying outside.
	spanBeam = 3 * crf.Unit
)

// Tagger applies a Model without allocating. It serves one goroutine.
type Tagger struct {
	model    *Model
	sentence sentence
	keys     []tokenKeys
	affixes  []uint64
	starts   []int32
	picks    []crf.Picks
	scores   crf.Scores
	decoder  crf.Decoder
	allowed  []uint64
	pruned   []uint64
	labels   []uint8
}

// NewTagger returns a tagger for one goroutine.
func (m *Model) NewTagger() *Tagger { return &Tagger{model: m} }

// Tag sets the parts of speech, entities and event phrases of d from its tokens, reusing its slices.
func (t *Tagger) Tag(d *doc.Doc) {
	m := t.model
	t.tagPOS(d.Tokens)
	d.POS = d.POS[:0]
	for _, y := range t.labels {
		d.POS = append(d.POS, m.Tags[y])
	}
	d.Entities, d.Events = d.Entities[:0], d.Events[:0]
	if m.spans.layout == nil {
		return
	}

	t.score(&m.spans, d.Tokens)
	for i := range d.Tokens {
		t.allowed[i] = spanLabelsFor(d.Tokens[i].Kind, entityLabels)
	}
	t.decode(&m.Entities, t.prune(&m.Entities))
	d.Entities = appendSpans(d.Entities, t.labels)

	for i, y := range t.labels {
		if t.allowed[i] &= 1<<eventLabels - 1; y != outside {
			t.allowed[i] = 1 << outside // a word in a name is no event phrase
		}
	}
	t.decode(&m.Events, t.prune(&m.Events))
	d.Events = appendSpans(d.Events, t.labels)
}

// tagPOS describes the tokens, and leaves their parts of speech in t.labels and in their facts.
func (t *Tagger) tagPOS(tokens []token.Token) {
	m := t.model
	m.describe(&t.sentence, tokens)
	t.score(&m.pos, tokens)
	t.allowed = t.allowed[:0]
	for i := range tokens {
		t.allowed = append(t.allowed, t.scores.Near(i, posBeam)&(1<<m.POS.Labels-1))
		if t.allowed[i] == 0 { // only a damaged model scores a lane that is no label
			t.allowed[i] = 1
		}
	}
	t.decode(&m.POS, t.allowed)
	for i, y := range t.labels {
		t.sentence.tokens()[i].tag = y + 1
	}
}

// prune returns the allowed labels of a span that are within the beam. Mostly that is outside alone.
func (t *Tagger) prune(chain *crf.Chain) []uint64 {
	t.pruned = t.pruned[:0]
	for i, allowed := range t.allowed {
		t.pruned = append(t.pruned, allowed&(t.scores.AtLeast(i, t.scores.Of(i, chain.FirstLane+outside)-spanBeam)>>chain.FirstLane))
	}
	return t.pruned
}

func (t *Tagger) decode(chain *crf.Chain, allowed []uint64) {
	t.labels = t.decoder.Best(t.labels[:0], chain, &t.scores, allowed)
}

// score sums a pass's rows for the sentence. It finds every block before it reads one, so that
// the cache misses overlap.
func (t *Tagger) score(p *pass, tokens []token.Token) {
	t.scores.Reset(len(tokens), p.width)
	t.keys = slices.Grow(t.keys[:0], len(tokens))[:len(tokens)]
	t.starts, t.picks = slices.Grow(t.starts[:0], len(tokens)*(1+len(p.tables))), t.picks[:0]

	starts, size, last := t.pickFrom(p.words, p.layout.word, p.width)
	for i := range starts {
		around := t.sentence.around(i)
		p.layout.keys(&t.keys[i], around, uint64(t.sentence.style))
		if starts[i] = min(around[padding].word*size, last); starts[i] == 0 {
			t.scoreAffixes(p, i, spelling(&tokens[i]))
		}
	}
	for k, template := range p.layout.templates {
		if table := &p.tables[k]; len(table.blocks) > template.rows*p.width { // it has keys
			starts, size, last := t.pickFrom(table.blocks, template.window, p.width)
			table.index.findEach(starts, t.keys, k, size, last)
		}
	}
	t.scores.AddPicks(t.picks)
}

// pickFrom adds a table to t.picks. It returns room for where each token's block starts, the size
// of a block, and the start of the last one, past which only a damaged model points.
func (t *Tagger) pickFrom(blocks []byte, w window, width int) (starts []int32, size, last int32) {
	from := len(t.starts)
	t.starts = t.starts[:from+len(t.keys)]
	t.picks = append(t.picks, crf.Picks{Table: blocks, Size: w.rows * width, Starts: t.starts[from:], First: w.first})
	return t.starts[from:], int32(w.rows * width), int32(len(blocks) - w.rows*width)
}

// findEach is a function of its own so that its loop keeps to registers.
//
//go:noinline
func (x index) findEach(starts []int32, keys []tokenKeys, template int, size, last int32) {
	for i := range keys[:len(starts)] {
		starts[i] = min(int32(x.numberAt(x.place(keys[i][uint(template)%maxTemplates])))*size, last)
	}
}

func (t *Tagger) scoreAffixes(p *pass, i int, word string) {
	w := t.model.Affixes.window(p.layout.word)
	t.affixes = t.model.Affixes.appendKeys(t.affixes[:0], word)
	for _, key := range t.affixes {
		t.scores.Add(i+w.first, block(p.affixes.blocks, p.affixes.index.find(key), w.rows*p.width))
	}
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
