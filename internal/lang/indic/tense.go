package indic

import (
	"slices"
	"strings"

	. "twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
)

// Verbs are the endings that show a language's tenses.
type Verbs struct {
	Past, Future []string
	// Final are endings that show the past only on a word that is tagged as a verb and ends its sentence.
	Final []string
	// Neither are the endings of common words that only look like verbs.
	Neither []string
	// AreShort says that a verb can be as short as an initial, so that a dot after one ends the sentence.
	AreShort bool
}

// Endings spells a list of verb endings as the tokenizer would.
func Endings(list string) []string { return strings.Fields(token.Normalize(list)) }

func endsIn(word string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// tense reads the first verb after the match, since verbs end their clauses, and failing that
// the last one before it.
func (v *Verbs) tense(m *Match) Tense {
	const near, reach = 3, 30
	if t := v.ofEnding(m.Word(m.Head())); t != 0 { // a verb that has fused with the date
		return t
	}
	var participle Tense // a past form far from the date and before a noun: "the rebuilt hall"
	for n := 1; n <= reach && !v.endsSentence(m, m.After(n), m.After(n-1)); n++ {
		t := v.tenseOf(m, m.After(n), m.After(n+1))
		if t < 0 && n > near && (m.POS(m.After(n+1)) == "NOUN" || m.After(n+1).Is(Past) && m.POS(m.After(n+2)) == "NOUN") {
			participle = t
		} else if t != 0 {
			return t
		}
	}
	if participle != 0 {
		return participle
	}
	for n := 1; n <= reach && !v.endsSentence(m, m.Before(n), m.Before(n+1)); n++ {
		if t := v.tenseOf(m, m.Before(n), m.Before(n-1)); t != 0 {
			return t
		}
	}
	return 0
}

// endsSentence tells a full stop from the dot after an initial, which has up to three letters.
func (v *Verbs) endsSentence(m *Match, p, previous Piece) bool {
	const longestInitial = 3 * len("क")
	isInitial := p.Is(Dot) && m.Text(p) == "." && len(m.Word(previous)) <= longestInitial && !v.AreShort
	return !p.Exists() || p.Is(Stop) && !isInitial
}

func (v *Verbs) tenseOf(m *Match, p, next Piece) Tense {
	var t Tense
	switch word := m.Word(p); {
	case p.Is(Future):
		return 2 * Clear
	case p.Is(Past) && p.Is(Weak):
		t = -Clear
	case p.Is(Past):
		t = -2 * Clear
	case p.Class&^(Glued|Hashtag) != 0, m.POS(p) == "PROPN":
		return 0
	case m.POS(p) == "VERB" && (!next.Exists() || next.Is(Sign)) && endsIn(word, v.Final) && !endsIn(word, v.Future):
		return -Clear
	default:
		t = v.ofEnding(word)
	}
	if t < 0 && strings.HasPrefix(m.Word(next), "जा") {
		return 0 // a Hindi passive has a past form in every tense: दिया जाएगा
	}
	return t
}

func (v *Verbs) ofEnding(word string) Tense {
	switch {
	case endsIn(word, v.Neither):
		return 0
	case endsIn(word, v.Future):
		return 2 * Clear
	case endsIn(word, v.Past):
		return -2 * Clear
	}
	return 0
}
