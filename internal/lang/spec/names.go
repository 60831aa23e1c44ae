package spec

import "twical/internal/nlp/doc"

// Names is what a language knows about names and the words around them. Words are given as a
// token's Norm. Any field may be left empty, except in the first language of lang.All.
type Names struct {
	// SmallWords stay in lower case inside a name, as in "Lord of the Dance".
	SmallWords []string
	// The words that come just before a town, a building and a source of news.
	BeforeLocation, BeforeVenue, BeforeCredit []string
	// AfterLocation are the words that follow a town, and LocationEndings the case endings that mark one.
	AfterLocation, LocationEndings []string
	// FirstPerson are the words by which authors speak of themselves.
	FirstPerson []string
	// IsImitated reports whether a name is the act that a tribute band plays.
	IsImitated func(d *doc.Doc, name doc.Span) bool

	// The rest is read from the first language only, since a name has one key in all languages.

	// A name's key leaves out Article at its start, and And anywhere, which is also written "&".
	Article, And string
	// LegalForms end the registered name of a firm, and posts leave them out.
	LegalForms []string
	// SurnamePrefixes are followed by a capital within one word, as in "McRae". They keep their case.
	SurnamePrefixes []string
	// MayBeginWord reports whether a word can be a small letter followed by the start of rest.
	// It finds the end of an acronym in a hashtag.
	MayBeginWord func(first rune, rest []rune) bool
}
