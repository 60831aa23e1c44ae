package spec

import (
	"time"

	"twical/internal/nlp/temporal/detail"
	"twical/internal/nlp/temporal/rule"
)

// Dates is how a language writes dates.
type Dates struct {
	// Zone is assumed for a post that does not carry its author's offset from UTC.
	Zone *time.Location
	// Rules returns the date words and rules. Package temporal calls it once, on first use.
	Rules func() rule.Bundle
	// Details returns the words and rules for times of day, cancellations and kinds of day, likewise.
	Details func() detail.Bundle
}
