// Package ranking measures calendars: against keys of known events, by samples for a judge, and as
// Table 5 of the TwiCal paper does, beside plain G² and the paper's n-gram baseline.
package ranking

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"twical/internal/eventtype"
	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/internal/nlp/token"
	"twical/internal/rank"
	recipe "twical/internal/recipe/ranking"
	"twical/shared/calendar"
	"twical/shared/ml/gtest"
	"twical/shared/post"
)

// Tag is a tagger's TagDated.
type Tag func(*post.Post) *doc.Doc

// Plain is the paper's method on our taggers: each entity as written but for letter case, every
// post counted alike, and the most frequent event phrase.
func Plain(posts []post.Post, tag Tag, types *eventtype.Model, most int) []calendar.Detail {
	details := byG2(posts, tag, most, func(d *doc.Doc) (names []string) {
		for _, span := range d.Entities {
			names = append(names, strings.ToLower(d.Text(span)))
		}
		return names
	})
	for i := range details {
		d := &details[i]
		if len(d.Phrases) > 0 {
			d.Phrase = d.Phrases[0].Phrase
		}
		d.Type, d.TypeProbability = types.Classify(eventtype.Event{Lang: d.Lang, Entity: d.Entity, Posts: d.Posts, Phrases: d.Phrases})
	}
	return details
}

// NGrams is the paper's baseline: every run of one to four words is a candidate entity.
func NGrams(posts []post.Post, tag Tag, most int) []calendar.Detail {
	return byG2(posts, tag, most, func(d *doc.Doc) (grams []string) {
		var run []string
		for i, t := range d.Tokens {
			// Leave out the date's own words, which would otherwise be the top n-gram of every day.
			inDate := slices.ContainsFunc(d.Dates, func(date doc.Date) bool {
				return date.Kind != doc.Holiday && date.Overlaps(doc.Span{First: int32(i), End: int32(i + 1)})
			})
			if inDate || t.Kind != token.Word && t.Kind != token.Number && t.Kind != token.Hashtag {
				run = run[:0]
				continue
			}
			run = append(run, strings.Clone(t.Norm))
			for n := 1; n <= min(len(run), 4); n++ {
				grams = append(grams, strings.Join(run[len(run)-n:], " "))
			}
		}
		return grams
	})
}

// byG2 returns the pairs of a name and a date with the highest G², as in the paper's section 7.
func byG2(posts []post.Post, tag Tag, most int, namesOf func(*doc.Doc) []string) []calendar.Detail {
	type pair struct {
		name string
		date post.Day
	}
	both, byName, byDate, total := map[pair][]*post.Post{}, map[string]float64{}, map[post.Day]float64{}, 0.0
	for i := range posts {
		d := tag(&posts[i])
		names := slices.Compact(slices.Sorted(slices.Values(namesOf(d))))
		if len(names) == 0 || len(d.Dates) == 0 {
			continue
		}
		total++
		for _, name := range names {
			byName[name]++
		}
		dates := map[post.Day]bool{}
		for _, date := range d.Dates {
			dates[date.Day] = true
		}
		for date := range dates {
			byDate[date]++
			for _, name := range names {
				both[pair{name, date}] = append(both[pair{name, date}], &posts[i])
			}
		}
	}
	var details []calendar.Detail
	for p, with := range both {
		if len(with) > 1 {
			g2 := gtest.Table{Both: float64(len(with)), Row: byName[p.name], Column: byDate[p.date], Total: total}.G2()
			details = append(details, calendar.Detail{Date: p.date, Entry: calendar.Entry{Entity: p.name, Score: g2, Posts: len(with), Lang: "en"}})
		}
	}
	slices.SortFunc(details, recipe.HigherFirst)
	details = details[:min(len(details), most)]
	for i := range details {
		describe(&details[i], both[pair{details[i].Entity, details[i].Date}], tag)
	}
	return details
}

// describe gives an entry its phrases by frequency, and its first posts as evidence.
func describe(d *calendar.Detail, posts []*post.Post, tag Tag) {
	counts := map[string]int{}
	for i, p := range posts {
		tagged := tag(p)
		for _, span := range tagged.Events {
			counts[mention.PhraseKey(tagged, span)]++
		}
		if i < rank.MaxEvidence {
			d.Evidence = append(d.Evidence, calendar.Evidence{ID: p.ID, CreatedAt: p.CreatedAt, Text: p.Text})
		}
	}
	for _, phrase := range slices.Sorted(maps.Keys(counts)) {
		d.Phrases = append(d.Phrases, calendar.PhraseCount{Phrase: phrase, Posts: counts[phrase]})
	}
	slices.SortStableFunc(d.Phrases, func(a, b calendar.PhraseCount) int { return cmp.Compare(b.Posts, a.Posts) })
}
