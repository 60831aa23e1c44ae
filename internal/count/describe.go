package count

import (
	"strings"

	"twical/internal/mention"
)

// The longest lists in a Candidate.
const (
	maxSpellings = 6
	maxPhrases   = 24
	maxWith      = 16
	maxContexts  = 3
)

// describer makes a day's candidates, and holds the buffers that one after another reuses.
type describer struct {
	*DayCounts
	records                              []*mention.Record // by post; nil unless it has been sampled
	phrases, with, places, before, after tallier
	queue                                rowQueue
	chosen                               []*row
}

// describe returns the candidates of some pairs. Others holds the summary of
// each day of the window, with an empty one for this day.
func (c *DayCounts) describe(chosen []contender, others []*Summary) []Candidate {
	d := describer{DayCounts: c, records: make([]*mention.Record, len(c.posts))}
	candidates, spellings := make([]Candidate, len(chosen)), make([]tallier, len(chosen))
	addDay := func(i, gap int, e *entitySummary) {
		to := &candidates[i]
		to.ActiveDays++
		for role, posts := range e.roles {
			to.Roles[role] += posts
		}
		for _, spelling := range e.spellings {
			spellings[i].add(spelling.Text, spelling.Support)
		}
		if -Week <= gap && gap <= Week {
			to.Nearby[Week+gap] = e.Support
		}
	}
	var e entitySummary
	for i, p := range chosen {
		candidates[i] = Candidate{Day: c.day, Key: strings.Clone(p.key), G2: p.g2, Hidden: p.hidden, EntityVoices: p.entityVoices}
		d.sample(&candidates[i], p.rows, p.brief)
		d.sumUp(&candidates[i], p.pair)
		c.summarise(p.pair, &e)
		addDay(i, 0, &e)
	}
	keys := keysOf(chosen)
	for day, summary := range others {
		summary.eachShared(keys, func(i int, r indexRow) {
			summary.read(r, &e)
			addDay(i, day-Window, &e)
		})
	}
	for i := range candidates {
		candidates[i].Spellings = spellings[i].take(maxSpellings)
	}
	return candidates
}

// sumUp fills in what is summed over all of a pair's posts.
func (d *describer) sumUp(to *Candidate, p *pair) {
	to.Posts, to.Voices, to.Dating, to.Authors = len(p.rows)<<d.level, p.voices, d.datingOf(p.rows), d.authorsOf(p.rows)
	var independent Weight
	for i := range p.rows {
		r := &p.rows[i]
		independent += d.shareOf(r)
		to.Statuses[r.status] += r.weight
		to.DayRoles[r.role] += r.weight
		to.Senses.add(r.sense, r.weight)
		addIf(d.posts[r.post].bot, &to.Bots, r.weight)
		addIf(d.posts[r.post].retweet, &to.Retweets, r.weight)
		addIf(r.inCard, &to.InCard, r.weight)
		d.tallyWords(r)
	}
	to.Independent = int((independent + Voice*3/8) / Voice) // a lone flood, at 1½, is one voice
	to.Phrases, to.With, to.Places = d.phrases.take(maxPhrases), d.with.take(maxWith), d.places.take(maxContexts)
	to.Before, to.After = d.before.take(maxContexts), d.after.take(maxContexts)
}

func (d *describer) tallyWords(r *row) {
	record := d.records[r.post]
	if record == nil {
		record = d.view(r)
	}
	own, support := &record.Entities[r.entity], Support{1 << d.level, r.weight}
	d.before.add(own.Before, support)
	d.after.add(own.After, support)
	for i := range record.Entities {
		e := &record.Entities[i]
		if e == own {
			continue
		}
		d.with.add(e.Key, support)
		if e.Role == mention.Location || e.Role == mention.Venue {
			d.places.add(e.Key, support)
		}
	}
	for _, phrase := range record.Phrases {
		const halfAt = 10 // tokens away
		away := Weight(max(distance(own.Span, phrase.Span), 0))
		d.phrases.add(phrase.Key, Support{support.Posts, r.weight * halfAt / (halfAt + away)})
	}
}
