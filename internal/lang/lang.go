// Package lang lists the languages that the program reads. Each is one folder beside this file,
// which fills in a spec.Language.
package lang

import (
	"strings"
	"unicode/utf8"

	"twical/internal/lang/en"
	"twical/internal/lang/hi"
	"twical/internal/lang/ml"
	"twical/internal/lang/spec"
	"twical/internal/lang/ta"
)

// Language is all that the program knows of one language, apart from its trained models.
type Language = spec.Language

// All lists the languages. To add one, add it here. The first is assumed where nothing says otherwise.
var All = []*Language{&en.Language, &hi.Language, &ta.Language, &ml.Language}

// Of returns the language with a two-letter tag, or nil.
func Of(tag string) *Language {
	for _, l := range All {
		if l.Tag == tag {
			return l
		}
	}
	return nil
}

// Tags returns the tag of each language.
func Tags() []string {
	tags := make([]string, len(All))
	for i, l := range All {
		tags[i] = l.Tag
	}
	return tags
}

// OfWord returns the first language that is written in the script of a word's first letter, or else
// the first of All. Posts mix scripts, so a word is stemmed by this language and not by its post's.
func OfWord(word string) *Language {
	first, _ := utf8.DecodeRuneInString(word)
	return ofLetter(first)
}

func ofLetter(letter rune) *Language {
	for _, l := range All {
		if l.Writing.Script == spec.BlockOf(letter) {
			return l
		}
	}
	return All[0]
}

// StemName returns what the grammatical cases of a name share. Its last letter that is not Latin
// decides the language, since a Latin name may take an Indic suffix: "BJPയുടെ".
func StemName(name string) string {
	last := strings.LastIndexFunc(name, func(r rune) bool { return r >= utf8.RuneSelf && ofLetter(r) != All[0] })
	return OfWord(name[max(last, 0):]).Stemmer.Name(name)
}
