// Package token splits a post into tokens that keep their place in its text.
package token

// Kind is what a token is made of.
type Kind uint8

// The kinds of token.
const (
	Word     Kind = iota // holds a letter: "album", "2morrow", "21st", "9am", "U.S.", "'s"
	Number               // digits, perhaps joined by . , : / or -: "7", "3/4", "10:30", "2026-03-13"
	Punct                // punctuation or a symbol; a run such as "..." or "?!" is one token
	URL                  // a link or a mail address
	Mention              // @name
	Hashtag              // #name
	Cashtag              // $NAME
	Emoticon             // :-)
	Emoji                // one emoji with its modifiers and joined parts
)

// Case is how a token's letters are capitalised.
type Case uint8

// The ways to capitalise a token.
const (
	Caseless Case = iota // no letter that has a case
	Lower                // album
	Title                // Album, A
	Upper                // ALBUM
	Mixed                // iPhone, McCoy
)

// Token is one word or sign of a text.
type Token struct {
	// Norm is the spelling to look up: lower case, straight apostrophes, ASCII digits, plain letters
	// for styled ones, and one spelling of each Indic letter.
	// It is valid until its Tokenizer splits another text.
	Norm       string
	Start, End int32 // byte offsets in the text
	Kind       Kind
	Case       Case
}
