package count

import (
	"cmp"
	"slices"
	"strings"

	"twical/internal/mention"
)

// The bounds of a Summary. An entity that is left out counts as not named with the day.
const (
	maxSummaryEntities  = 8192
	maxSummarySpellings = 3
)

// Summary is what the days around one day need to know of it.
type Summary struct {
	// Voices is n(d), the voices that name the day with any entity.
	Voices Weight `cbor:"1,keyasint"`
	// Entities holds those with the most voices, in order of key.
	Entities []EntitySummary `cbor:"2,keyasint"`
}

// EntitySummary sums up the posts that name one entity with the day.
type EntitySummary struct {
	Support
	Key       string                `cbor:"3,keyasint"`
	Roles     [mention.Roles]uint32 `cbor:"4,keyasint"` // in posts
	Spellings []Tally               `cbor:"5,keyasint"` // each post weighs one voice
}

// Summary returns the day's summary, which shares no memory with the counts.
func (c *DayCounts) Summary() *Summary {
	c.weigh()
	pairs := c.pairs
	if len(pairs) > maxSummaryEntities {
		pairs = slices.Clone(pairs)
		slices.SortStableFunc(pairs, func(a, b *pair) int { return cmp.Compare(b.voices, a.voices) })
		pairs = pairs[:maxSummaryEntities]
		slices.SortFunc(pairs, func(a, b *pair) int { return strings.Compare(a.key, b.key) })
	}
	s := &Summary{Voices: c.voices, Entities: make([]EntitySummary, len(pairs))}
	for i, p := range pairs {
		s.Entities[i] = c.summaryOf(p)
	}
	return s
}

func (c *DayCounts) summaryOf(p *pair) EntitySummary {
	e := EntitySummary{
		Key: strings.Clone(p.key), Support: Support{len(p.rows) << c.level, p.voices},
		Spellings: p.spellings.heaviest(maxSummarySpellings),
	}
	for i := range p.rows {
		e.Roles[p.rows[i].role] += 1 << c.level
	}
	for i := range e.Spellings {
		e.Spellings[i].Posts <<= c.level
		e.Spellings[i].Weight <<= c.level
	}
	return e
}

// eachShared calls visit for each of some keys, which are in order, that the summary has.
func (s *Summary) eachShared(keys []string, visit func(i int, e *EntitySummary)) {
	for i, j := 0, 0; i < len(keys) && j < len(s.Entities); {
		switch order := strings.Compare(keys[i], s.Entities[j].Key); {
		case order < 0:
			i++
		case order > 0:
			j++
		default:
			visit(i, &s.Entities[j])
			i, j = i+1, j+1
		}
	}
}
