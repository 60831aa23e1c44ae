package count

import (
	"twical/internal/eventtype/cue"
	"twical/internal/mention"
	"twical/shared/calendar"
)

// SamplePosts is how many of a pair's posts, those with the lowest keys, give their cues.
const SamplePosts = 32

// Candidate sums up the posts that name one entity with one day. Its lists may be shared
// with the Counts, and must not be changed.
type Candidate struct {
	Day Day
	Key string
	G2  float64

	Posts   int
	Voices  Weight // n(e,d)
	Authors Authors
	Dating  Dating

	Phrases       []Tally // weighed by how near they stand to the entity
	With          []Tally // the keys of the other entities in its posts
	Places        []Tally // those of With that are locations or venues in these posts
	Before, After []Tally // capitalised words next to the name
	Cues          []cue.Word
	Evidence      []Witness

	// The rest is about the entity on any day.
	EntityVoices Weight // n(e)
	Spellings    []Tally
	Roles        [mention.Roles]uint32
	Nearby       [2*Week + 1]Support // from a week before this day to a week after
	YearBefore   Weight              // on its best day of about a year earlier, if some posts are Distant
}

// Witness is a post that may be shown as evidence. Its text and URL are left to the caller.
type Witness struct {
	calendar.Evidence
	Opening uint32 // shared by copies
	Weight  Weight
}
