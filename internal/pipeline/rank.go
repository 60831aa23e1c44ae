package pipeline

import (
	"context"
	"maps"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/published"
	"twical/internal/rank"
	"twical/shared/post"
)

const (
	// maxRoundDays are ranked and published together, unless their shortlists come to more than
	// maxRoundPosts sampled posts.
	maxRoundDays  = 32
	maxRoundPosts = 20_000
)

// ranker ranks days in rounds, and holds only the shortlists that a round needs.
type ranker struct {
	*counter
	options rank.Options
	lists   map[post.Day][]count.Shortlist
}

func (c *counter) newRanker(hidden bool) *ranker {
	clear(c.summaries) // large days need them no more, and their shortlists need the room
	r := &ranker{counter: c, options: rank.Options{Types: c.model}, lists: map[post.Day][]count.Shortlist{}}
	if hidden {
		r.options.HiddenNames = c.settings.Hidden
	}
	return r
}

// round returns the entries of the first few of some dates, with their evidence.
func (r *ranker) round(ctx context.Context, dates []post.Day) (drafts []published.Draft, err error) {
	maps.DeleteFunc(r.lists, func(date post.Day, _ []count.Shortlist) bool {
		return date < dates[0]-count.Reach || date > dates[0]+count.Reach
	})
	var days []count.Day
	for i, posts := 0, 0; i < min(len(dates), maxRoundDays) && posts < maxRoundPosts && (i == 0 || dates[i] > dates[i-1]); i++ {
		info, err := r.ledger.Day(ctx, dates[i])
		draft := published.Draft{Date: dates[i], Retracted: r.ledger.Stale[dates[i]].Retracted}
		if err == nil && info.FrozenWith > 0 {
			draft.Details, err = r.ledger.Frozen(ctx, dates[i])
		} else if err == nil && info.Posts > 0 {
			var added int
			added, err = r.gather(ctx, dates[i])
			days, posts = append(days, count.DaysOf(r.lists[dates[i]])...), posts+added
		}
		if drafts = append(drafts, draft); err != nil {
			return nil, err
		}
	}
	var lists []count.Shortlist
	for _, date := range slices.Sorted(maps.Keys(r.lists)) {
		lists = append(lists, r.lists[date]...)
	}
	details := rank.Rank(lists, days, r.options)
	texts, err := r.ledger.Texts(ctx, details)
	for _, d := range details {
		rank.FillEvidence(&d, func(key mention.PostKey) (body, url string, ok bool) {
			text, ok := texts[key]
			return text.Body, text.URL, ok
		})
		i := slices.IndexFunc(drafts, func(draft published.Draft) bool { return draft.Date == d.Date })
		drafts[i].Details = append(drafts[i].Details, d)
	}
	return drafts, err
}

// gather adds the shortlists that bear on a date, and returns how many sampled posts they hold.
func (r *ranker) gather(ctx context.Context, date post.Day) (posts int, err error) {
	days, err := r.ledger.Days(ctx, date-count.Reach, date+count.Reach)
	first := len(r.lists) == 0
	for _, day := range days {
		if _, ok := r.lists[day.Date]; ok || err != nil {
			continue
		}
		r.lists[day.Date], err = r.shortlists(ctx, day)
		for _, list := range r.lists[day.Date] {
			for i := range list.Candidates {
				posts += len(list.Candidates[i].Sample)
			}
		}
	}
	if first {
		return 0, err // any round needs as many
	}
	return posts, err
}
