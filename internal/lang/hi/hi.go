// Package hi holds the words and rules of Hindi.
package hi

import (
	"twical/internal/lang/indic"
	"twical/internal/lang/spec"
)

// Language is Hindi.
var Language = spec.Language{
	Tag:     "hi",
	Name:    "Hindi",
	Writing: writing,
	Stemmer: stemmer,
	Dates:   spec.Dates{Zone: indic.Zone, Rules: dateRules, Details: detailRules},
	Names:   names,
	Title:   title,
	Rank:    rank,
	Seeds:   seeds,
}
