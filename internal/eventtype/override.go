package eventtype

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"twical/shared/ml/linklda"
)

// MaxLabelLength is the most characters in a user's label.
const MaxLabelLength = 40

// Override is a user's label. It replaces the automatic label Of wherever that is given, or else
// the label of the one type with these Phrases. So it holds in models that are fitted later.
type Override struct {
	Label   string   `json:"label"`
	Of      string   `json:"of,omitempty"`
	Lang    string   `json:"lang,omitempty"`
	Phrases []string `json:"phrases,omitempty"`
}

// WithOverrides returns the model with these labels in place of its own. Later ones win.
func (m *Model) WithOverrides(overrides []Override) *Model {
	return newModel(m.fitted, m.version, m.weights, slices.Clone(overrides))
}

// Overrides returns the user's labels.
func (m *Model) Overrides() []Override { return slices.Clone(m.overrides) }

// Relabel returns the model's overrides, changed so that target has the label. The target is the
// number of one of the language's types, or an automatic label. An empty label undoes an
// override, and then the target may also be the user's own label.
func (m *Model) Relabel(lang, target, label string) ([]Override, error) {
	if known := indexOfLabel(label); known >= 0 {
		label = labels[known]
	}
	// Labels stand in comma-separated filters, feeds and terminals.
	unfit := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '-' }
	if utf8.RuneCountInString(label) > MaxLabelLength || strings.ContainsFunc(label, unfit) || strings.HasPrefix(label, "-") {
		return nil, fmt.Errorf("a label is one word of at most %d letters, digits and hyphens, such as SpaceFlight", MaxLabelLength)
	}

	next := Override{Label: label}
	var replaces func(Override) bool
	isNamed := func(o Override) bool { return strings.EqualFold(o.Label, target) }
	types := m.Learned(lang)
	number, notNumber := strconv.Atoi(target)
	switch known := indexOfLabel(target); {
	case known >= 0:
		next.Of = labels[known]
		replaces = func(o Override) bool { return o.Of == next.Of }
	case label == "" && notNumber != nil && slices.ContainsFunc(m.overrides, isNamed):
		replaces = isNamed
	case notNumber != nil:
		return nil, fmt.Errorf("%q is neither the number of a type nor one of %s", target, strings.Join(labels[:], ", "))
	case number < 1 || number > len(types):
		return nil, fmt.Errorf("there is no type %d: the model has %d types for language %q", number, len(types), lang)
	case len(types[number-1].Phrases) == 0:
		return nil, fmt.Errorf("type %d is empty", number)
	default:
		next.Lang, next.Phrases = lang, types[number-1].Phrases
		replaces = func(o Override) bool { return m.typeOf(o) == number && o.Lang == lang }
	}
	kept := slices.DeleteFunc(m.Overrides(), replaces)
	if label == "" {
		return kept, nil
	}
	return append(kept, next), nil
}

func indexOfLabel(label string) int {
	return slices.IndexFunc(labels[:], func(l string) bool { return strings.EqualFold(l, label) })
}

// typeOf returns the number of the type that an override of one type labels, or 0 if none fits.
func (m *Model) typeOf(o Override) int {
	if l := m.labelings[o.Lang]; l != nil {
		return o.find(l.language) + 1
	}
	return 0
}

// find returns the index of the type whose phrases are most like the override's, or -1.
// Likeness is the part of the override's phrases that the type has, the first ones counting most.
func (o Override) find(l *language) int {
	const minLikeness = 0.25
	best, most := -1, minLikeness
	if o.Lang != l.Lang {
		return best
	}
	for i, t := range l.Types {
		var shared, all float64
		for rank, phrase := range o.Phrases {
			all += 1 / float64(rank+2)
			if at := slices.Index(t.Phrases, phrase); at >= 0 {
				shared += 1 / float64(max(rank, at)+2)
			}
		}
		if shared > 0 && shared/all > most {
			best, most = i, shared/all
		}
	}
	return best
}

// renamed returns what the user calls an automatic label.
func renamed(label string, overrides []Override) string {
	for _, o := range slices.Backward(overrides) {
		if o.Of == label {
			return o.Label
		}
	}
	return label
}

// labeling is a language's types under the user's labels.
//
// Events are classified among classes: the automatic labels, and one more for each type that a
// user has taken out of Other. Any other override only changes what the winner is called, so
// splitting Sports in three does not make sports events weaker candidates.
type labeling struct {
	*language
	typeLabels  []string
	classOf     []int // of each type
	classLabels []string
	// meanings returns the weights of the classes that each type stands for.
	meanings func() [][]linklda.Count
}

func newLabeling(fitted *language, overrides []Override) *labeling {
	l := &labeling{language: fitted}
	for _, label := range labels {
		l.classLabels = append(l.classLabels, renamed(label, overrides))
	}
	for _, t := range l.Types {
		l.classOf = append(l.classOf, slices.Index(labels[:], t.Label))
		l.typeLabels = append(l.typeLabels, renamed(t.Label, overrides))
	}
	for _, o := range overrides {
		if t := o.find(fitted); t >= 0 {
			l.typeLabels[t] = o.Label
		}
	}
	for t, label := range l.typeLabels {
		if l.classOf[t] == otherIndex {
			if !slices.Contains(l.classLabels, label) {
				l.classLabels = append(l.classLabels, label)
			}
			l.classOf[t] = slices.Index(l.classLabels, label)
		}
	}
	l.meanings = sync.OnceValue(l.findMeanings)
	return l
}
