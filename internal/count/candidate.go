package count

import (
	"twical/internal/keyword"
	"twical/internal/mention"
	"twical/internal/nlp/doc"
)

// Candidate sums up the posts that name one entity with one day.
type Candidate struct {
	Day    Day
	Key    string
	G2     float64 // negative if the entity is with this day less often than expected
	Hidden bool

	Posts       int
	Voices      Weight // n(e,d)
	Independent int    // the voices, before retweets and loose ties to the date are discounted
	Authors     Authors
	Dating      Dating

	// These split the voices by what their posts state, or by what kind of posts they are.
	Statuses               [mention.Statuses]Weight // by doc.Status
	Senses                 Senses
	DayRoles               [mention.Roles]Weight
	Bots, Retweets, InCard Weight

	Phrases       []Tally // weighed by how near they stand to the entity
	With          []Tally // the keys of the other entities in its posts
	Places        []Tally // those of With that are locations or venues in these posts
	Before, After []Tally // capitalised words next to the name

	// In each of these lists, no two posts have one author or one text.
	Sample   []Sampled // those with the lowest keys, which is a random choice
	Reports  []Sampled // the newest that give the day a status, newest first
	Latest   []Sampled // the newest that give it none, newest first
	Evidence []Witness // those with the lowest keys that may be quoted

	Keywords []keyword.Hash // of the Sample

	// The rest is about the entity on all days within Window.
	EntityVoices Weight // n(e)
	ActiveDays   int    // the days that it is named with
	Spellings    []Tally
	Roles        [mention.Roles]uint32 // in posts
	Nearby       [2*Week + 1]Support   // from a week before this day to a week after
}

// Senses is the weight of a pair's posts that have each doc.Sense.
type Senses struct{ Deadline, Anniversary, PrivatePlan, Stamp Weight }

func (s *Senses) add(sense doc.Sense, w Weight) {
	addIf(sense&doc.Deadline != 0, &s.Deadline, w)
	addIf(sense&doc.Anniversary != 0, &s.Anniversary, w)
	addIf(sense&doc.PrivatePlan != 0, &s.PrivatePlan, w)
	addIf(sense&doc.Stamp != 0, &s.Stamp, w)
}

func addIf(condition bool, sum *Weight, w Weight) {
	if condition {
		*sum += w
	}
}
