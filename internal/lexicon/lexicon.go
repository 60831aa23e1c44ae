// Package lexicon looks up the words that each language lists for ranking and for titles. Through
// it, the packages that rank entries need no words of any language.
package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"twical/internal/keyword"
	"twical/internal/lang"
	"twical/internal/lang/spec"
	"twical/internal/nlp/token"
)

// Kind is a kind of happening that a language lists: one of its nouns, or a spec.Happening.
type Kind struct {
	// Key is the noun, or the happening's first form.
	Key                string
	IsNoun, IsCalamity bool
	spec.Happening

	needsTag bool
}

// index holds the words of all languages together, since posts mix them.
type index struct {
	byWord map[string]spec.Class
	byHash map[keyword.Hash]spec.Class
	kinds  map[string]*Kind       // by phrase
	nouns  map[keyword.Hash]*Kind // by the words that count even where they are not tagged
	inTags []string
	signs  map[spec.Matter][][]keyword.Hash
}

var words = sync.OnceValue(func() *index {
	x := &index{map[string]spec.Class{}, map[keyword.Hash]spec.Class{}, map[string]*Kind{}, map[keyword.Hash]*Kind{}, nil, map[spec.Matter][][]keyword.Hash{}}
	for _, l := range lang.All {
		for class, list := range l.Rank {
			for _, word := range phrasesOf(list) {
				x.byWord[word] |= class
				x.byHash[keyword.Of(word)] |= class
			}
		}
		x.inTags = append(x.inTags, phrasesOf(l.Rank[spec.ObsceneInTag])...)
		for _, noun := range phrasesOf(l.Title.Nouns) {
			kind := &Kind{Key: noun, IsNoun: true, needsTag: x.byWord[l.Stemmer.Root(noun)]&spec.WeakVerb != 0}
			x.kinds[noun], x.nouns[keyword.Of(noun)] = kind, kind
		}
		for _, noun := range phrasesOf(l.Title.Calamities) {
			x.kinds[noun].IsCalamity = true
		}
		x.addMatters(l.Title.Matters)
		for _, h := range l.Title.Happenings {
			x.addMatters(h.Matters)
			forms := phrasesOf(h.Forms)
			kind := &Kind{Key: forms[0], Happening: h}
			x.nouns[keyword.Of(kind.Key)] = kind
			for _, form := range forms {
				if x.kinds[form] = kind; h.IsObserving { // greetings are seldom tagged as events
					x.nouns[keyword.Of(form)] = kind
				}
			}
		}
	}
	return x
})

func (x *index) addMatters(matters []spec.Matter) {
	for _, matter := range matters {
		var signs [][]keyword.Hash
		for sign := range strings.FieldsSeq(matter.Signs) {
			var words []keyword.Hash
			for word := range strings.SplitSeq(sign, "_") {
				words = append(words, keyword.Of(word))
			}
			signs = append(signs, words)
		}
		x.signs[matter] = signs
	}
}

// SignsOf returns the signs of a listed matter. A post speaks of the matter if it has all the words of one sign.
func SignsOf(matter spec.Matter) [][]keyword.Hash { return words().signs[matter] }

func phrasesOf(list string) []string {
	phrases := strings.Fields(list)
	for i, phrase := range phrases {
		phrases[i] = token.Normalize(strings.ReplaceAll(phrase, "_", " "))
	}
	return phrases
}

// Is reports whether a word in lower case is of any of the classes.
func Is(word string, classes spec.Class) bool { return words().byWord[word]&classes != 0 }

// ClassesOf returns the classes of a word that a record keeps only as a hash.
func ClassesOf(word keyword.Hash) spec.Class { return words().byHash[word] }

// KindOfWord returns the kind of happening that one word of a post names, or nil. A noun that is
// also a form of a weak verb, as "hearing" is, names one only where it is tagged as an event.
func KindOfWord(word keyword.Hash) *Kind {
	if kind := words().nouns[word]; kind != nil && !kind.needsTag {
		return kind
	}
	return nil
}

// KindOf returns the kind of happening that an event phrase tells, or nil. A phrase that is not
// listed whole goes by its last listed noun, or else by its first listed word.
func KindOf(phrase string) *Kind {
	if kind := words().kinds[phrase]; kind != nil {
		return kind
	}
	var found *Kind
	for word := range strings.FieldsSeq(phrase) {
		if Is(word, spec.Particle) {
			return nil // "call off" is not a kind of "call"
		}
		if kind := cmp.Or(words().kinds[word], words().nouns[keyword.Of(word)]); kind != nil && (found == nil || kind.IsNoun) {
			found = kind
		}
	}
	return found
}

// IsWeak reports whether an event phrase says nothing of what happens, as "see" and "going to" do.
func IsWeak(phrase string) bool {
	for word := range strings.FieldsSeq(phrase) {
		if !Is(word, spec.WeakVerb|spec.Small) {
			return false
		}
	}
	return true
}

// IsObscene reports whether the words of a name or a phrase are a slur or an obscenity. Only whole
// words count, unless they are those of a hashtag, which may be run together.
func IsObscene(text []string, isHashtag bool) bool {
	return slices.ContainsFunc(text, func(word string) bool {
		return Is(word, spec.Obscene) || Is(undisguised(word), spec.Obscene) || len(text) == 1 && Is(word, spec.ObsceneAlone) ||
			isHashtag && slices.ContainsFunc(words().inTags, func(part string) bool { return strings.Contains(word, part) })
	})
}

// undisguised reads the digits in a word as the letters that they look like, and a letter that is
// drawn out to three or more as one.
func undisguised(word string) string {
	const digits, letters = "013457", "oieast"
	var buffer [32]byte
	plain := buffer[:0]
	for i := 0; i < len(word); i++ {
		b := word[i]
		if at := strings.IndexByte(digits, b); at >= 0 {
			b = letters[at]
		} else if i+2 < len(word) && word[i+1] == b && word[i+2] == b {
			for i+1 < len(word) && word[i+1] == b {
				i++
			}
		}
		plain = append(plain, b)
	}
	return string(plain)
}
