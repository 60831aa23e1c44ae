// Package namekind tells from a name's spelling what kind of thing it names, such as a person, a
// place or a broadcaster. It is a linear classifier of the name's words and their endings.
package namekind

import "slices"

// Kind is a kind of name.
type Kind int

// The kinds of name.
const (
	Person    Kind = iota // a full name, or one word that picks out one famous person
	FirstName             // or a nickname or a common surname, standing alone
	Band
	Team
	Place
	Venue
	Medium // a site, an app, a broadcaster or a newspaper
	Company
	Organisation
	Work // a film, a show, an album or a book
	Product
	Event
	Holiday // or an awareness day
	Law     // or a public programme
	Slogan  // or a meme, or a made-up day
	Group   // a people, a language or a religion
	NoName  // a common word, or a piece of a name
	Kinds   // their number
)

// Names has each kind's name, as labels and features spell it.
var Names = [Kinds]string{
	"person", "first name", "band", "team", "place", "venue", "medium", "company", "organisation",
	"work", "product", "event", "holiday", "law", "slogan", "group", "no name",
}

// Probabilities has the probability of each kind.
type Probabilities [Kinds]float64

// Likeliest returns the kind with the highest probability.
func (p *Probabilities) Likeliest() Kind { return Kind(slices.Index(p[:], slices.Max(p[:]))) }

// Sum returns the probability that the name is of one of some kinds.
func (p *Probabilities) Sum(kinds ...Kind) (sum float64) {
	for _, kind := range kinds {
		sum += p[kind]
	}
	return sum
}

// Likely yields the kinds that have a probability of a tenth or more.
func (p *Probabilities) Likely(yield func(Kind, float64) bool) {
	for kind, probability := range p {
		if probability >= 0.1 && !yield(Kind(kind), probability) {
			return
		}
	}
}
