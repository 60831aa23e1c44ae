package count

import (
	"slices"

	"twical/internal/eventtype/cue"
	"twical/internal/mention"
	"twical/shared/post"
)

// The longest lists in a Candidate.
const (
	maxSpellings = 6
	maxPhrases   = 24
	maxWith      = 16
	maxContexts  = 3
)

// keepSummaryFrom is the number of posts from which a pair's summary is kept. So the work of a
// shortlist follows the new posts, and the summaries take less room than their posts.
const keepSummaryFrom = 128

// summariser holds the buffers that one pair after another reuses.
type summariser struct {
	weighed                                       []weighed
	lowest                                        []*weighed
	sorted                                        []uint64
	authors                                       []uint32
	terms                                         []term
	cues                                          []cue.Word
	spelled, phrases, with, places, before, after tallier
}

func (c *Counts) candidate(at index, g2 float64) Candidate {
	summary, kept := c.summaries[at]
	if !kept {
		if summary = c.summarise(at); summary.Posts >= keepSummaryFrom {
			c.summaries[at] = summary
		}
	}
	summary.G2 = g2
	c.describeEntity(&summary, at)
	return summary
}

// summarise returns the part of a Candidate that depends on the pair's own posts alone.
func (c *Counts) summarise(at index) Candidate {
	p, day := c.pairs.at(at), c.dayOf(at)
	rows := c.weigh(p)
	c.authors = c.authors[:0]
	for i := range rows {
		c.tallyTerms(&rows[i])
		c.authors = append(c.authors, rows[i].author)
	}
	summary := Candidate{
		Day: day, Posts: int(p.posts), Voices: p.voices.weight(), Authors: newAuthors(c.authors), Dating: datingOf(rows, day.Date),
		Phrases: c.phrases.take(&c.texts, maxPhrases), With: c.with.take(&c.texts, maxWith), Places: c.places.take(&c.texts, maxContexts),
		Before: c.before.take(&c.texts, maxContexts), After: c.after.take(&c.texts, maxContexts),
		Evidence: make([]Witness, 0, min(len(rows), mention.EvidencePool)),
	}
	c.cues = c.cues[:0]
	for i, r := range c.lowestKeys(rows) {
		var sample cursor
		c.terms, sample = c.posts.terms(c.terms[:0], r.post)
		if c.cues = sample.cues(c.cues); i < mention.EvidencePool {
			summary.Evidence = append(summary.Evidence, Witness{sample.evidence(&c.texts), r.opening, r.weight})
		}
	}
	summary.Cues = slices.Clone(c.cues)
	return summary
}

func (c *Counts) tallyTerms(r *weighed) {
	c.terms, _ = c.posts.terms(c.terms[:0], r.post)
	own, support := c.terms[r.entity], Support{1, r.weight}
	c.before.add(own.before, support)
	c.after.add(own.after, support)
	for _, t := range c.terms[:r.entities] {
		if t.key == own.key {
			continue
		}
		c.with.add(t.key, support)
		if t.role == mention.Location || t.role == mention.Venue {
			c.places.add(t.key, support)
		}
	}
	for _, t := range c.terms[r.entities:] {
		const halfAt = 10 // tokens away
		away := Weight(max(distance(own.Span, t.Span), 0))
		c.phrases.add(t.key, Support{1, r.weight * halfAt / (halfAt + away)})
	}
}

// lowestKeys returns up to SamplePosts rows, those whose posts have the lowest keys, in order.
func (c *Counts) lowestKeys(rows []weighed) []*weighed {
	c.lowest = c.lowest[:0]
	for i := range rows {
		r, place := &rows[i], len(c.lowest)
		if r.flags&isSampled == 0 {
			continue
		}
		for place > 0 && r.key < c.lowest[place-1].key {
			place--
		}
		if place < SamplePosts {
			c.lowest = slices.Insert(c.lowest, place, r)[:min(len(c.lowest)+1, SamplePosts)]
		}
	}
	return c.lowest
}

func (c *Counts) describeEntity(to *Candidate, pair index) {
	at, date := c.partsOf(pair)
	e := c.entities.at(at)
	_, to.Key = c.nameOf(at)
	to.EntityVoices, to.Roles = e.voices, e.roles
	for i := e.lastSpelling; i != 0; i = c.spellings.at(i).next {
		_, text := c.spellings.key(i)
		posts := c.spellings.at(i).posts
		c.spelled.add(textID(text), Support{int(posts), Weight(posts) * Voice})
	}
	to.Spellings = c.spelled.take(&c.texts, maxSpellings)
	for i := range to.Nearby {
		to.Nearby[i] = c.supportOf(at, date+post.Day(i-Week))
	}
	for gap := post.Day(365 - Week); to.Dating.Distant > 0 && gap <= 365+Week; gap++ {
		to.YearBefore = max(to.YearBefore, c.supportOf(at, date-gap).Weight)
	}
}
