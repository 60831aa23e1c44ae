// Package eventtype learns event types from posts with LinkLDA, names them, and classifies
// calendar entries (section 6 of Ritter et al., KDD 2012).
//
// Each event phrase is a document, whose tokens are the entities, dates and content words of the
// posts that use it. Each language has types of its own. Seed terms steer some of the types,
// name all of them, and are evidence of their own when an entry is classified.
package eventtype

import (
	"cmp"
	"slices"

	"twical/shared/calendar"
)

// shownTerms is how many phrases and entities a type keeps to describe itself.
const shownTerms = 20

// Model is a fitted set of types. It never changes, and serves any number of goroutines.
type Model struct {
	version   string
	fitted    []*language // by Lang
	weights   *Weights
	overrides []Override
	labelings map[string]*labeling // by language, for those with types or seeds
}

// language is what was learned from the posts of one language.
type language struct {
	Lang  string
	Posts int
	Types []Type // by descending share
	// The counts of each phrase, entity and word under each type.
	Phrases, Entities, Words table
}

// Type is one of the types that a model has learned. Several may have one label.
type Type struct {
	Lang   string `json:"lang"`
	Number int    `json:"number"` // from 1, within its language
	Label  string `json:"label"`
	// Coherence, from 0 to 1, is how well the automatic label fits the type's words.
	Coherence float64 `json:"coherence"`
	// Share is the type's part of its language's tokens.
	Share float64 `json:"share"`
	// Phrases are those that most point to the type, and Entities those most probable under it.
	Phrases  []string `json:"phrases"`
	Entities []string `json:"entities"`
}

func newModel(fitted []*language, version string, weights *Weights, overrides []Override) *Model {
	m := &Model{version: version, fitted: fitted, weights: weights, overrides: overrides, labelings: map[string]*labeling{}}
	for lang := range lexicons {
		m.labelings[lang] = newLabeling(&language{Lang: lang}, overrides)
	}
	for _, l := range fitted {
		m.labelings[l.Lang] = newLabeling(l, overrides)
	}
	return m
}

// modelOf returns a model of these languages. Of two for one language, the first counts.
func modelOf(fitted []*language) *Model {
	slices.SortStableFunc(fitted, func(a, b *language) int { return cmp.Compare(a.Lang, b.Lang) })
	fitted = slices.CompactFunc(fitted, func(a, b *language) bool { return a.Lang == b.Lang })
	return newModel(fitted, versionOf(fitted), shippedWeights(), nil)
}

// Version tells models apart by what they learned. Overrides do not change it.
func (m *Model) Version() string { return m.version }

// Over returns the model with base's weights and overrides, and with base's types for the
// languages that it has none for.
func (m *Model) Over(base *Model) *Model {
	return modelOf(slices.Concat(m.fitted, base.fitted)).WithWeights(base.weights).WithOverrides(base.overrides)
}

// WithWeights returns the model with these weights in place of its own.
func (m *Model) WithWeights(w *Weights) *Model {
	other := *m
	other.weights = w
	return &other
}

// Languages returns the languages that have learned types, in alphabetical order.
func (m *Model) Languages() []string {
	langs := make([]string, len(m.fitted))
	for i, l := range m.fitted {
		langs[i] = l.Lang
	}
	return langs
}

// Posts returns the number of posts that a language's types were learned from.
func (m *Model) Posts(lang string) int {
	if l := m.labelings[lang]; l != nil {
		return l.Posts
	}
	return 0
}

// Learned returns a language's types, by descending share.
func (m *Model) Learned(lang string) []Type {
	l := m.labelings[lang]
	if l == nil {
		return nil
	}
	types := slices.Clone(l.Types)
	for t := range types {
		types[t].Label = l.typeLabels[t]
	}
	return types
}

// Types describes each label that the model can give, over all its languages.
func (m *Model) Types() []calendar.Type { return m.TypesOf(m.Languages()...) }

// TypesOf describes each label that the model can give, by descending share of those languages.
// A label that only seed terms give has no share.
func (m *Model) TypesOf(langs ...string) []calendar.Type {
	var learned []Type
	posts := 0
	for _, lang := range langs {
		posts += m.Posts(lang)
		for _, t := range m.Learned(lang) {
			t.Share *= float64(m.Posts(lang))
			learned = append(learned, t)
		}
	}
	slices.SortStableFunc(learned, func(a, b Type) int { return cmp.Compare(b.Share, a.Share) })
	for _, label := range labels {
		learned = append(learned, Type{Label: renamed(label, m.overrides)})
	}

	const fromEachType, forEachLabel = 5, 10
	var out []calendar.Type
	extend := func(shown, more []string) []string {
		for _, term := range more[:min(len(more), fromEachType)] {
			if len(shown) < forEachLabel && !slices.Contains(shown, term) {
				shown = append(shown, term)
			}
		}
		return shown
	}
	for _, t := range learned {
		i := slices.IndexFunc(out, func(o calendar.Type) bool { return o.Label == t.Label })
		if i < 0 {
			i, out = len(out), append(out, calendar.Type{Label: t.Label, Phrases: []string{}, Entities: []string{}})
		}
		out[i].Share += t.Share / float64(max(posts, 1))
		out[i].Phrases, out[i].Entities = extend(out[i].Phrases, t.Phrases), extend(out[i].Entities, t.Entities)
	}
	slices.SortStableFunc(out, func(a, b calendar.Type) int { return cmp.Compare(b.Share, a.Share) })
	return out
}
