package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"twical/internal/count"
	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/shared/calendar"
	"twical/shared/post"
)

// The longest lists in an entry.
const (
	maxRelated = 6
	maxPhrases = 10
	// MaxEvidence is the most posts that an entry shows.
	MaxEvidence = 5
)

func (r *ranker) detail(s story) calendar.Detail {
	head, day := s.peak.subject(), s.run[0].day
	shown, phrases := head.shown(), s.phrases()
	d := calendar.Detail{
		Entry: calendar.Entry{
			ID: EntryID(day.Lang, shown.Key, day.Date), Entity: shown.completed(),
			Type: eventtype.Other, Score: math.Round(s.score()*1000) / 1000, Posts: head.posts, Authors: head.authors(),
			Lang: day.Lang, Related: s.peak.related(head), Evidence: head.evidence(),
		},
		Date: day.Date, Phrases: make([]calendar.PhraseCount, len(phrases)), Mentions: head.mentions(),
	}
	if len(s.run) > 1 {
		d.Until = new(s.run[len(s.run)-1].day.Date)
	}
	for i, p := range phrases {
		d.Phrases[i] = calendar.PhraseCount{Phrase: p.Text, Posts: p.Posts}
	}
	slices.SortStableFunc(d.Phrases, func(a, b calendar.PhraseCount) int { return cmp.Compare(b.Posts, a.Posts) })
	if r.Types != nil {
		e := eventtype.Event{Lang: d.Lang, Entity: d.Entity, Related: d.Related, Posts: d.Posts, Phrases: d.Phrases}
		for _, f := range head.forms {
			e.Words = append(e.Words, f.Cues...)
		}
		d.Type, d.TypeProbability = r.Types.Classify(e)
		d.TypeProbability = math.Round(d.TypeProbability*1000) / 1000
	}
	d.Phrase = r.tellingPhrase(s, d.Type, phrases)
	d.Phrases = d.Phrases[:min(len(d.Phrases), maxPhrases)]
	d.MergedIDs = s.mergedIDs(d.ID)
	return d
}

func (s story) mergedIDs(own string) []string {
	var ids []string
	for _, e := range slices.Concat(s.run, s.echoes) {
		for _, n := range e.names {
			for _, f := range n.forms {
				if id := EntryID(e.day.Lang, f.Key, e.day.Date); id != own {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids
}

// minRelatedShare is the support, against the head's, below which a name is a passer-by.
const minRelatedShare = 0.05

// related returns the event's other names, then those forms of its head that a search for the
// shown one would not find.
func (e *event) related(head *name) []string {
	related := []string{}
	for _, n := range e.names {
		if n != head && n.posts >= min(head.posts, count.MinPosts) && share(n.voices, head.voices) >= minRelatedShare {
			related = append(related, n.shown().text)
		}
	}
	shown := head.shown()
	for _, f := range head.forms {
		if !strings.Contains(shown.Key, f.Key) && share(f.Voices, head.voices) >= minRelatedShare {
			related = append(related, f.text)
		}
	}
	return related[:min(len(related), maxRelated)]
}

func (n *name) authors() int {
	authors := n.forms[0].Authors
	for _, f := range n.forms[1:] {
		authors = authors.Union(f.Authors)
	}
	return min(authors.Count, n.posts)
}

func (n *name) mentions() []calendar.DayCount {
	mentions := []calendar.DayCount{}
	for i := range n.forms[0].Nearby {
		posts := 0
		for _, f := range n.forms {
			posts += f.Nearby[i].Posts
		}
		if i == count.Week {
			posts = n.posts
		}
		if posts > 0 {
			mentions = append(mentions, calendar.DayCount{Date: n.forms[0].Day.Date + post.Day(i-count.Week), Posts: posts})
		}
	}
	return mentions
}

// evidence returns posts of the forms' pools, one for each voice, the most independent first.
func (n *name) evidence() []calendar.Evidence {
	var pool []count.Witness
	for _, f := range n.forms {
		for _, w := range f.Evidence {
			if len(pool) < count.EvidencePool && !slices.ContainsFunc(pool, w.Copies) {
				pool = append(pool, w)
			}
		}
	}
	slices.SortStableFunc(pool, func(a, b count.Witness) int { return cmp.Compare(b.Weight, a.Weight) })
	evidence := make([]calendar.Evidence, len(pool))
	for i, w := range pool {
		evidence[i] = w.Evidence
	}
	return evidence
}

// FillEvidence gives an entry's evidence its texts and links, and cuts it to MaxEvidence posts.
// A post that lookup does not have, since it was deleted, is left out.
func FillEvidence(d *calendar.Detail, lookup func(mention.PostKey) (text, url string, ok bool)) {
	kept := d.Evidence[:0]
	for _, e := range d.Evidence {
		if text, url, ok := lookup(mention.PostKey(e.Key)); ok {
			e.SetText(text, url)
			kept = append(kept, e)
		}
		if len(kept) == MaxEvidence {
			break
		}
	}
	d.Evidence = kept
}

// Observation returns what a record gives a fit of event types. It shares the record's cues.
func Observation(r *mention.Record) eventtype.Observation {
	o := eventtype.Observation{Lang: r.Lang, Words: r.Cues}
	for _, e := range r.Entities {
		o.Entities = append(o.Entities, e.Text)
	}
	for _, p := range r.Phrases {
		o.Phrases = append(o.Phrases, p.Key)
	}
	for _, d := range r.Dates {
		o.Days = append(o.Days, d.Day)
	}
	return o
}
