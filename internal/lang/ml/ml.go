// Package ml holds the words and rules of Malayalam.
package ml

import (
	"twical/internal/lang/indic"
	"twical/internal/lang/spec"
)

// Language is Malayalam.
var Language = spec.Language{
	Tag:     "ml",
	Name:    "Malayalam",
	Writing: writing,
	Stemmer: stemmer,
	Dates:   spec.Dates{Zone: indic.Zone, Rules: dateRules, Details: detailRules},
	Names:   names,
	Title:   title,
	Rank:    rank,
	Seeds:   seeds,
}
