package language

import (
	"sync"

	"twical/internal/lang"
	"twical/internal/nlp/temporal/rule"
	"twical/internal/nlp/token"
	"twical/internal/swar"
)

// The classes of a common word. The Value of one that is read is its language's place in lang.All.
const (
	read rule.Class = 1 << iota
	notRead
	alsoForeign
)

var commonWords = sync.OnceValue(func() rule.Vocabulary {
	var words []rule.Words
	for i, l := range lang.All {
		words = append(words,
			rule.Words{Class: read, Value: i, Spellings: l.Writing.Common},
			rule.Words{Class: read | alsoForeign, Value: i, Spellings: l.Writing.Shared},
			rule.Words{Class: notRead, Spellings: l.Writing.Foreign + " " + l.Writing.Romanised})
	}
	return rule.NewVocabulary(words)
})

// decisiveLead is the lead in common words at which counting stops.
const decisiveLead = 4

// vote counts the common words of a language, and those of others. Words that are borrowed from a
// language in another script count as its own. Of its own, shared are those that its neighbours have too.
func vote(l *lang.Language, tokens []token.Token) (own, shared, foreign int) {
	words := commonWords()
	lastForeign := ""
	for i := 0; i < len(tokens) && own < foreign+decisiveLead; i++ {
		t := &tokens[i]
		if t.Kind != token.Word {
			continue
		}
		// Names are full of foreign words: Los Angeles, La Liga.
		name := t.Case == token.Title && i > 0
		word := words.LookupToken(t)
		switch owner := lang.All[word.Value]; {
		case word.Is(read) && (owner == l || owner.Writing.Script != l.Writing.Script):
			own++
			if word.Is(alsoForeign) {
				shared++
			}
		case (word.Class != 0 || hasAccent(t) && t.Case <= token.Title) && !name && t.Norm != lastForeign: // not "la la la"
			foreign, lastForeign = foreign+1, t.Norm
		}
	}
	return own, shared, foreign
}

func hasAccent(t *token.Token) bool {
	if t.Key&swar.TopBits == 0 && len(t.Norm) <= token.KeyBytes {
		return false
	}
	for _, c := range []byte(t.Norm) {
		if c >= 0xC3 && c <= 0xC6 { // the first bytes of À to ƿ
			return true
		}
	}
	return false
}
