package tagger

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/shared/ml/crf"
)

// Example is a labelled post. A nil layer is not labelled; an empty one is labelled as having nothing.
type Example struct {
	Tokens   []token.Token // valid only until their Tokenizer splits another text
	POS      []string
	Entities []doc.Span
	Events   []doc.Span
	Weight   float32
}

// Options says how to train a language's taggers.
type Options struct {
	Affixes Affixes
	// MinCount is how often a key must be seen to get weights.
	MinCount int
	// MaxPairs is how many pairs of words get weights. Each token looks one up, anywhere in their
	// table, so tagging is fastest if the table fits the processor's cache.
	MaxPairs int
	// CapitalRuns adds the features of runs of capitalised words, for a script that has capitals.
	CapitalRuns bool
	Beams       Beams
	// Dropout is the share of tokens whose own word is hidden in training, leaving its traits.
	Dropout               float64
	POS, Entities, Events crf.Training
	// EntityBias and EventBias are added to the score of a token inside a span, which trades
	// precision for recall.
	EntityBias, EventBias float32
	// LowerCaseBias is added to EntityBias in a post without capitals.
	LowerCaseBias float32
}

// TrainPOS returns a model that tags only parts of speech, from the examples that have them. With no such example
// it gives every token the tag X, so the span taggers can be trained without parts of speech.
func TrainPOS(ctx context.Context, lexicon *Lexicon, examples []Example, o Options) (*Model, error) {
	if !o.Affixes.valid() {
		return nil, fmt.Errorf("affixes %+v are out of range", o.Affixes)
	}
	m := lexicon.newModel(o.Affixes)
	m.Beams, m.LowerCaseBias = o.Beams, int16(o.LowerCaseBias*crf.Unit)
	examples = slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.POS == nil })
	numbers := map[string]uint8{}
	for _, e := range examples {
		for _, tag := range e.POS {
			if _, known := numbers[tag]; !known {
				numbers[tag], m.Tags = uint8(len(m.Tags)), append(m.Tags, tag)
			}
		}
	}
	if len(m.Tags) == 0 {
		m.Tags = []string{"X"}
	}
	if len(m.Tags) > crf.MaxLabels {
		return nil, fmt.Errorf("the examples have %d parts of speech, and the limit is %d", len(m.Tags), crf.MaxLabels)
	}

	var s sentence
	d := &dataset{layout: &posLayout, options: o, examples: examples, describe: func(tokens []token.Token) *sentence {
		m.lookUp(&s, tokens)
		m.describe(&s, tokens)
		return &s
	}}
	d.plan(lexicon)
	weights := crf.NewModel(len(m.Tags), int(d.rows))
	err := d.train(ctx, weights, o.POS, func(e *Example) []uint8 {
		labels := make([]uint8, len(e.POS))
		for i, tag := range e.POS {
			labels[i] = numbers[tag]
		}
		return labels
	})
	if err != nil {
		return nil, err
	}
	m.POS, m.pos = weights.Chain(0), d.compile(weights)
	return m, nil
}

// TrainSpans returns a whole model: the parts of speech of pos, which was trained with the same
// lexicon and affixes, and entities and event phrases from the examples that have them.
func TrainSpans(ctx context.Context, pos *Model, lexicon *Lexicon, examples []Example, o Options) (*Model, error) {
	if o.Affixes != pos.Affixes {
		return nil, errors.New("the two passes must use the same affixes")
	}
	examples = slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.Entities == nil && e.Events == nil })
	d := &dataset{layout: &spansLayout, options: o, examples: examples, describe: pos.describeTagged()}
	d.plan(lexicon)
	return d.trainSpans(ctx, pos, crf.NewModel(entityLabels, int(d.rows)), crf.NewModel(eventLabels, int(d.rows)))
}

// describeTagged returns a function that describes tokens with the parts of speech that the model predicts.
// Training uses these, not a corpus's true ones, because they are what the span taggers get in use.
func (m *Model) describeTagged() func([]token.Token) *sentence {
	t := m.NewTagger()
	return func(tokens []token.Token) *sentence {
		t.tagPOS(tokens)
		return &t.sentence
	}
}

// trainSpans trains both span CRFs at once, and returns a copy of base that has them.
func (d *dataset) trainSpans(ctx context.Context, base *Model, entities, events *crf.Model) (*Model, error) {
	group, ctx := errgroup.WithContext(ctx)
	train := func(weights *crf.Model, how crf.Training, bias float32, layer func(*Example) []doc.Span) {
		group.Go(func() error {
			err := d.train(ctx, weights, how, func(e *Example) []uint8 {
				if layer(e) == nil {
					return nil
				}
				return spanLabels(layer(e), len(e.Tokens), weights.Labels)
			})
			for from := range weights.Labels + 1 {
				weights.Transitions[from*(weights.Labels+1)+outside] -= bias
			}
			return err
		})
	}
	train(entities, d.options.Entities, d.options.EntityBias, func(e *Example) []doc.Span { return e.Entities })
	train(events, d.options.Events, d.options.EventBias, func(e *Example) []doc.Span { return e.Events })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	m := *base
	m.Entities, m.Events, m.spans = entities.Chain(0), events.Chain(entityLabels), d.compile(entities, events)
	return &m, nil
}
