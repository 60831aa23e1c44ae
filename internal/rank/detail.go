package rank

import (
	"cmp"
	"math"
	"slices"

	"twical/internal/count"
	"twical/internal/describe"
	"twical/internal/merge"
	"twical/internal/score"
	"twical/shared/calendar"
	"twical/shared/post"
)

const maxPhrases = 10

func (m *Models) detail(desc *describe.Description) calendar.Detail {
	lead, day := desc.Lead.Name, desc.Run[0].Day
	authors := authorsOf(lead)
	confidence, reasons := m.Events.Judge(desc)
	d := calendar.Detail{
		Entry: calendar.Entry{
			ID: idOf(desc), Lang: day.Lang,
			Entity: desc.Lead.Text, Related: desc.Related(), Aliases: desc.Aliases(),
			Phrase: desc.ShownPhrase(), Title: desc.Title(), Place: desc.Place(),
			Type: desc.Type, TypeProbability: round(desc.TypeProbability),
			Score: round(score.Of(desc, confidence)), Confidence: round(confidence),
			Status: desc.Status, PreviousDate: desc.PreviousDate,
			Posts: lead.Posts, Authors: min(authors.Count, lead.Posts), UnknownAuthors: min(authors.Unknown, lead.Posts),
			Evidence: evidenceOf(desc),
		},
		Date: day.Date, Phrases: append([]calendar.PhraseCount{}, desc.Phrases[:min(len(desc.Phrases), maxPhrases)]...),
		Mentions: mentionsOf(lead), Reasons: reasons, Pairs: pairsOf(desc),
	}
	d.Time, d.Offset = desc.Time()
	d.Until = desc.Until()
	d.MergedIDs = mergedIDs(&d)
	return d
}

// idOf returns the id of the lead's pair on the story's first day, or on its best day if the first has
// no such pair. A pair belongs to one story, so no two entries get one id.
func idOf(desc *describe.Description) string {
	key, e := desc.Lead.Form.Key, desc.Run[0]
	if !slices.ContainsFunc(e.Names, func(n *merge.Name) bool { return n.Has(key) }) {
		e = desc.Peak
	}
	return EntryID(e.Day.Lang, key, e.Day.Date)
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

// pairsOf lists the story's pairs: those of its lead on its best day, and then the rest by their posts.
func pairsOf(desc *describe.Description) []calendar.Pair {
	var lead, rest []calendar.Pair
	for _, e := range slices.Concat(desc.Run, desc.Echoes) {
		for _, n := range e.Names {
			for _, f := range n.Forms {
				pair := calendar.Pair{EntityKey: f.Key, Date: e.Day.Date, Posts: f.Posts}
				if n == desc.Lead.Name {
					lead = append(lead, pair)
				} else {
					rest = append(rest, pair)
				}
			}
		}
	}
	morePosts := func(a, b calendar.Pair) int { return cmp.Compare(b.Posts, a.Posts) }
	slices.SortStableFunc(lead, morePosts)
	slices.SortStableFunc(rest, morePosts)
	return append(lead, rest...)
}

// mergedIDs returns the ids that the entry's other pairs would have as entries, and the id that it
// had on the day that it left.
func mergedIDs(d *calendar.Detail) (ids []string) {
	for _, pair := range d.Pairs {
		if id := EntryID(d.Lang, pair.EntityKey, pair.Date); id != d.ID {
			ids = append(ids, id)
		}
	}
	if d.PreviousDate != nil {
		if id := EntryID(d.Lang, d.Pairs[0].EntityKey, *d.PreviousDate); id != d.ID && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func authorsOf(n *merge.Name) count.Authors {
	authors := n.Forms[0].Authors
	for _, f := range n.Forms[1:] {
		authors = authors.Union(f.Authors)
	}
	return authors
}

func mentionsOf(n *merge.Name) []calendar.DayCount {
	mentions := []calendar.DayCount{}
	for i := range n.Nearby {
		posts := 0
		for _, f := range n.Forms {
			posts += f.Nearby[i].Posts
		}
		if i == count.Week {
			posts = n.Posts
		}
		if posts > 0 {
			mentions = append(mentions, calendar.DayCount{Date: n.Forms[0].Day.Date + post.Day(i-count.Week), Posts: posts})
		}
	}
	return mentions
}
