package oneshot

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/merge"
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
	// maxCores bounds the rankers, each of which holds the events within reach of a day.
	maxCores = 8
	// stepRecords is how many records are shortlisted together, where days are small.
	stepRecords = 20_000
)

// Rank returns the entries of the given days, in order of day, with their evidence.
func (b *Builder) Rank(days []count.Day, o rank.Options) []calendar.Detail {
	days = slices.SortedFunc(slices.Values(days), count.Day.Compare)
	s := b.newShortlister(count.WithinReach(days), o.Hides())
	var (
		details []calendar.Detail
		lists   []count.Shortlist
		rankers = make([]ranker, b.cores)
	)
	for len(days) > 0 {
		lists = slices.DeleteFunc(lists, func(list count.Shortlist) bool {
			passed := list.Day.Compare(shift(days[0], -count.Reach)) < 0
			if passed {
				delete(s.texts, list.Day)
			}
			return passed
		})
		round := 0
		for posts := 0; round < len(days) && posts < b.roundPosts; round++ {
			for s.hasDayUpTo(shift(days[round], count.Reach)) {
				for _, list := range s.next() {
					lists, posts = append(lists, list), posts+sampledPosts(&list)
				}
			}
		}
		byDay := make([][]calendar.Detail, round)
		b.onEveryCore(round, func(core, i int) { byDay[i] = rankers[core].rank(days[i], lists, o) })
		details = append(details, b.withEvidence(slices.Concat(byDay...), s.texts)...)
		days = days[round:]
	}
	return details
}

// ranker ranks some of the days, in order. Each core has one, since a rank.Ranker serves one goroutine.
type ranker struct {
	*rank.Ranker
	latest count.Day // that it was given
}

func (r *ranker) rank(day count.Day, lists []count.Shortlist, o rank.Options) []calendar.Detail {
	if r.Ranker == nil {
		r.Ranker = rank.NewRanker(o)
	}
	first, last := shift(day, -count.Reach), shift(day, count.Reach)
	r.Forget(func(held count.Day) bool { return held.Compare(first) < 0 })
	for i := range lists {
		if d := lists[i].Day; d.Compare(r.latest) > 0 && d.Compare(first) >= 0 && d.Compare(last) <= 0 {
			r.Add(merge.Group(lists[i]))
			r.latest = d
		}
	}
	return r.Rank(day)
}

// onEveryCore calls work for each number below n. Each core gets its numbers in ascending order.
func (b *Builder) onEveryCore(n int, work func(core, i int)) {
	var workers sync.WaitGroup
	var taken atomic.Int64
	for core := range min(b.cores, n) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
				work(core, i)
			}
		})
	}
	workers.Wait()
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
