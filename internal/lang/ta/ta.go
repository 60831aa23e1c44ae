// Package ta holds the words and rules of Tamil.
package ta

import (
	"twical/internal/lang/indic"
	"twical/internal/lang/spec"
)

// Language is Tamil.
var Language = spec.Language{
	Tag:     "ta",
	Name:    "Tamil",
	Writing: writing,
	Stemmer: stemmer,
	Dates:   spec.Dates{Zone: indic.Zone, Rules: dateRules, Details: detailRules},
	Names:   names,
	Title:   title,
	Rank:    rank,
	Seeds:   seeds,
}
