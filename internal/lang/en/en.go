// Package en holds the words and rules of English.
package en

import (
	"time"

	"twical/internal/lang/en/dates"
	"twical/internal/lang/en/details"
	"twical/internal/lang/spec"
)

// Language is English.
var Language = spec.Language{
	Tag:     "en",
	Name:    "English",
	Writing: writing,
	Stemmer: stemmer,
	// Most English posts are American, and in an American evening UTC is already tomorrow.
	Dates:  spec.Dates{Zone: time.FixedZone("UTC-6", -6*60*60), Rules: dates.Rules, Details: details.Rules},
	Places: places,
	Names:  names,
	Title:  title,
	Rank:   rank,
	Seeds:  seeds,
}
