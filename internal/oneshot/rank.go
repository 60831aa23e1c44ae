package oneshot

import (
	"maps"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/parallel"
	"twical/internal/rank"
	"twical/shared/calendar"
)

// These bound the memory of ranking.
const (
	// maxKeptRecords is how many records stay counted between their day's summary and its shortlist.
	// Other days are counted twice.
	maxKeptRecords = 60_000
	// maxRoundPosts is how many sampled posts a round of ranking takes on before it stops adding days.
	maxRoundPosts = 50_000
	// maxCores bounds the days that are counted at once.
	maxCores = 8
	// stepRecords is how many records are shortlisted together, where days are small.
	stepRecords = 20_000
)

// Rank returns the entries of the given days, in order of day, with their evidence.
func (b *Builder) Rank(days []count.Day, o rank.Options) []calendar.Detail {
	days = slices.SortedFunc(slices.Values(days), count.Day.Compare)
	s := b.newShortlister(count.WithinReach(days), o.Hides())
	o.Workers = b.cores
	ranker := rank.NewRanker(o)
	var details []calendar.Detail
	for len(days) > 0 {
		isPassed := func(day count.Day) bool { return day.Compare(shift(days[0], -count.Reach)) < 0 }
		ranker.Forget(isPassed)
		maps.DeleteFunc(s.texts, func(day count.Day, _ map[mention.PostKey]extent) bool { return isPassed(day) })
		var lists []count.Shortlist
		round := 0
		for posts := 0; round < len(days) && posts < b.roundPosts; round++ {
			for s.hasDayUpTo(shift(days[round], count.Reach)) {
				for _, list := range s.next() {
					lists, posts = append(lists, list), posts+sampledPosts(&list)
				}
			}
		}
		grouped := make([]*merge.DayEvents, len(lists))
		parallel.Each(b.cores, len(lists), func(_, i int) { grouped[i] = merge.Group(lists[i]) })
		for _, events := range grouped {
			ranker.Add(events)
		}
		details = append(details, b.withEvidence(ranker.Rank(days[:round]), s.texts)...)
		days = days[round:]
	}
	return details
}

// Shortlists returns the shortlist of every day, all in memory at once.
func (b *Builder) Shortlists(hidden func(entityKey string) bool) []count.Shortlist {
	var lists []count.Shortlist
	for s := b.newShortlister(b.Days(), hidden); len(s.waiting) > 0; {
		lists = append(lists, s.next()...)
	}
	return lists
}

func sampledPosts(list *count.Shortlist) (posts int) {
	for i := range list.Candidates {
		posts += len(list.Candidates[i].Sample)
	}
	return posts
}

func (b *Builder) withEvidence(details []calendar.Detail, byDay map[count.Day]map[mention.PostKey]extent) []calendar.Detail {
	texts := map[mention.PostKey]extent{}
	for _, ofDay := range byDay {
		maps.Copy(texts, ofDay)
	}
	for i := range details {
		rank.FillEvidence(&details[i], func(key mention.PostKey) (body, url string, ok bool) {
			at, ok := texts[key]
			if !ok {
				return "", "", false
			}
			text, err := b.files.text(at)
			b.fail(err)
			return text.Body, text.URL, err == nil
		})
	}
	return details
}
