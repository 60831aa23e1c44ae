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

// Lesson is a labelled post. A nil layer is not labelled; an empty one is labelled as having nothing.
type Lesson struct {
	Tokens   []token.Token // from a Tokenizer that has split nothing since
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
	// Dropout is the share of tokens whose own word is hidden in training, leaving its traits.
	Dropout               float64
	POS, Entities, Events crf.Training
	// EntityBias and EventBias raise the score of a token inside a span. Likelihood alone leaves
	// recall below precision.
	EntityBias, EventBias float32
}

// TrainPOS returns a model that tags only parts of speech, from the lessons that have them.
// With no such lesson it gives every token the tag X, which is how to do without them.
func TrainPOS(ctx context.Context, lexicon *Lexicon, lessons []Lesson, o Options) (*Model, error) {
	if !o.Affixes.valid() {
		return nil, fmt.Errorf("affixes %+v are out of range", o.Affixes)
	}
	m := lexicon.newModel(o.Affixes)
	lessons = slices.DeleteFunc(slices.Clone(lessons), func(l Lesson) bool { return l.POS == nil })
	numbers := map[string]uint8{}
	for _, l := range lessons {
		for _, tag := range l.POS {
			if _, known := numbers[tag]; !known {
				numbers[tag], m.Tags = uint8(len(m.Tags)), append(m.Tags, tag)
			}
		}
	}
	if len(m.Tags) == 0 {
		m.Tags = []string{"X"}
	}
	if len(m.Tags) > crf.MaxLabels {
		return nil, fmt.Errorf("the lessons have %d parts of speech, and the limit is %d", len(m.Tags), crf.MaxLabels)
	}

	var s sentence
	c := &course{layout: &posLayout, options: o, lessons: lessons, describe: func(tokens []token.Token) *sentence {
		m.describe(&s, tokens)
		return &s
	}}
	c.plan(lexicon)
	weights := crf.NewModel(len(m.Tags), int(c.rows))
	err := c.train(ctx, weights, o.POS, func(l *Lesson) []uint8 {
		labels := make([]uint8, len(l.POS))
		for i, tag := range l.POS {
			labels[i] = numbers[tag]
		}
		return labels
	})
	if err != nil {
		return nil, err
	}
	m.POS, m.pos = weights.Chain(0), c.compile(weights)
	return m, nil
}

// TrainSpans returns a whole model: the parts of speech of pos, which was trained with the same
// lexicon and affixes, and entities and event phrases from the lessons that have them.
func TrainSpans(ctx context.Context, pos *Model, lexicon *Lexicon, lessons []Lesson, o Options) (*Model, error) {
	if o.Affixes != pos.Affixes {
		return nil, errors.New("the two passes must use the same affixes")
	}
	lessons = slices.DeleteFunc(slices.Clone(lessons), func(l Lesson) bool { return l.Entities == nil && l.Events == nil })
	c := &course{layout: &spansLayout, options: o, lessons: lessons, describe: pos.describeTagged()}
	c.plan(lexicon)
	return c.trainSpans(ctx, pos, crf.NewModel(entityLabels, int(c.rows)), crf.NewModel(eventLabels, int(c.rows)))
}

// describeTagged describes tokens with the model's own parts of speech, not a set's, since those
// are what the span taggers will be given.
func (m *Model) describeTagged() func([]token.Token) *sentence {
	t := m.NewTagger()
	return func(tokens []token.Token) *sentence {
		t.tagPOS(tokens)
		return &t.sentence
	}
}

// trainSpans trains both span CRFs at once, and returns a copy of base that has them.
func (c *course) trainSpans(ctx context.Context, base *Model, entities, events *crf.Model) (*Model, error) {
	group, ctx := errgroup.WithContext(ctx)
	train := func(weights *crf.Model, how crf.Training, bias float32, layer func(*Lesson) []doc.Span) {
		group.Go(func() error {
			err := c.train(ctx, weights, how, func(l *Lesson) []uint8 {
				if layer(l) == nil {
					return nil
				}
				return spanLabels(layer(l), len(l.Tokens), weights.Labels)
			})
			for from := range weights.Labels + 1 {
				weights.Transitions[from*(weights.Labels+1)+outside] -= bias
			}
			return err
		})
	}
	train(entities, c.options.Entities, c.options.EntityBias, func(l *Lesson) []doc.Span { return l.Entities })
	train(events, c.options.Events, c.options.EventBias, func(l *Lesson) []doc.Span { return l.Events })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	m := *base
	m.Entities, m.Events, m.spans = entities.Chain(0), events.Chain(entityLabels), c.compile(entities, events)
	return &m, nil
}
