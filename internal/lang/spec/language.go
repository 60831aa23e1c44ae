// Package spec says what a language's folder must provide. Each concern has its own struct, in its own file.
package spec

// Language is all that the program knows of one language, apart from its trained models.
// It holds only plain data and functions, so that a program pays nothing at start for the parts that it does not use.
type Language struct {
	Tag  string // the two-letter code of ISO 639-1
	Name string // in English

	Writing Writing
	Stemmer Stemmer
	Dates   Dates
	Places  Places
	Names   Names
	Title   Title
	Rank    Rank
	// Seeds lists general words for each event type. The head of en/seeds.txt gives the format.
	Seeds string
}
