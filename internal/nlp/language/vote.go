package language

import (
	"strings"
	"sync"

	"twical/internal/lang"
	"twical/internal/nlp/token"
)

// commonWords gives the language of each listed word, or nil if that language is not read.
var commonWords = sync.OnceValue(func() map[string]*lang.Language {
	owners := map[string]*lang.Language{}
	for _, l := range lang.All {
		for word := range strings.FieldsSeq(token.Normalize(l.Writing.Foreign + " " + l.Writing.Romanised)) {
			owners[word] = nil
		}
	}
	for _, l := range lang.All {
		for word := range strings.FieldsSeq(token.Normalize(l.Writing.Common)) {
			owners[word] = l
		}
	}
	return owners
})

// decisiveLead is the lead in common words at which counting stops.
const decisiveLead = 4

// vote counts the common words of a language, and those of others. Words that are borrowed from a
// language in another script count as its own.
func vote(l *lang.Language, tokens []token.Token) (own, foreign int) {
	owners := commonWords()
	lastForeign := ""
	for i := 0; i < len(tokens) && own < foreign+decisiveLead; i++ {
		t := &tokens[i]
		if t.Kind != token.Word {
			continue
		}
		// Names are full of foreign words: Los Angeles, La Liga.
		name := t.Case == token.Title && i > 0
		switch owner, listed := owners[t.Norm]; {
		case owner == l || owner != nil && owner.Writing.Script != l.Writing.Script:
			own++
		case name || t.Norm == lastForeign: // "la la la"
		case listed || t.Case <= token.Title && hasAccent(t.Norm):
			foreign, lastForeign = foreign+1, t.Norm
		}
	}
	return own, foreign
}

func hasAccent(word string) bool {
	for _, c := range []byte(word) {
		if c >= 0xC3 && c <= 0xC6 { // the first bytes of À to ƿ
			return true
		}
	}
	return false
}
