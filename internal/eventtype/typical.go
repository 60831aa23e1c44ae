package eventtype

import (
	"slices"

	"twical/shared/ml/linklda"
)

// Typical returns how typical an event phrase is of a label that Classify gave: 1 if it nearly
// settles the label, less if it hints at it, and 0 otherwise. A user's label has the phrases of
// the automatic one that it replaced. A nil model finds nothing typical.
func (m *Model) Typical(lang, label, phrase string) (weight float64) {
	if m == nil {
		return 0
	}
	for _, vote := range lexiconOf(lang).strongest(phrase).votes {
		if m.labelings[lang].calls(int(vote.Topic), label) {
			weight = max(weight, float64(vote.N))
		}
	}
	return weight
}

// calls reports whether an event of the class can get the label.
func (l *labeling) calls(class int, label string) bool {
	for t, c := range l.classOf {
		if c == class && l.typeLabels[t] == label {
			return true
		}
	}
	return l.classLabels[class] == label
}

// IsPublic reports whether an event phrase is typical of any label but Other.
func IsPublic(lang, phrase string) bool {
	return slices.ContainsFunc(lexiconOf(lang).strongest(phrase).votes, func(v linklda.Count) bool { return int(v.Topic) != otherIndex })
}
