package spec

// Writing is what tells a language's posts from those of other languages.
// Its lists are words separated by white space.
type Writing struct {
	// Script is the first code point of the Unicode block of its letters, or Latin.
	Script rune
	// OtherTags are longer tags that name the language, such as "eng".
	OtherTags string
	// SiblingTags name other languages in the same script, when they are too close to tell apart by words.
	SiblingTags string
	// Common are its commonest words.
	Common string
	// Shared are common words that a neighbour has too, so that they cannot overrule a tag alone.
	Shared string
	// Foreign are the commonest words of other languages in the same script.
	Foreign string
	// Romanised are its commonest words as they are typed in Latin letters. Such posts are not read.
	Romanised string
	// IsStopWord reports whether a word, given as a token's Norm, says nothing of a post's subject.
	IsStopWord func(norm string) bool
}

// Latin is the Script of the languages that are written in Latin letters.
const Latin rune = 0

// BlockOf returns the start of the 128 code points that hold a letter, which is the Script of an Indic letter.
func BlockOf(letter rune) rune { return letter &^ 0x7F }
