package pipeline

import (
	"context"
	"maps"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/merge"
	"twical/internal/published"
	"twical/internal/rank"
	"twical/shared/calendar"
	"twical/shared/post"
)

const (
	// A round is the days that are ranked and published together: at most maxRoundDays, or roundLargeDays if the
	// days are large. A single worker is there to save memory, and takes a quarter as many large days.
	maxRoundDays   = 32
	roundLargeDays = 16
)

// ranker ranks days in rounds, and holds only the days that a round needs.
type ranker struct {
	*counter
	options rank.Options
	days    *rank.Ranker
	held    map[post.Day][]count.Day // the days that have been given to the rank.Ranker, by date
	last    post.Day                 // the last date that was ranked
}

func (c *counter) newRanker(hidden bool) *ranker {
	r := &ranker{counter: c, options: rank.Options{Types: c.model, Workers: c.workers}, last: lastDate}
	if hidden {
		r.options.HiddenNames = c.settings.Hidden
	}
	r.days = rank.NewRanker(r.options)
	return r
}

// round ranks the first few of the dates, and returns their entries with evidence.
func (r *ranker) round(ctx context.Context, dates []post.Day) ([]published.Draft, error) {
	n, most := 0, int64(roundLargeDays*largeDay)
	if r.workers == 1 {
		most /= 4
	}
	for posts := int64(0); n < min(len(dates), maxRoundDays) && posts < most && (n == 0 || dates[n-1] < dates[n]); n++ {
		posts += min(r.ledger.Day(dates[n]).Posts, largeDay)
	}
	dates = dates[:n]
	isFrozen := func(date post.Day) bool { return r.ledger.Day(date).FrozenWith > 0 }
	if err := r.hold(ctx, slices.DeleteFunc(slices.Clone(dates), func(date post.Day) bool { return isFrozen(date) || !r.hasPosts(date) })); err != nil {
		return nil, err
	}
	var days []count.Day
	for _, date := range dates {
		if !isFrozen(date) {
			days = append(days, r.held[date]...)
		}
	}
	ranked := map[post.Day][]calendar.Detail{}
	for _, detail := range r.days.Rank(days) {
		ranked[detail.Date] = append(ranked[detail.Date], detail)
	}
	return onWorkers(r.run, dates, func(date post.Day) (d published.Draft, err error) {
		d = published.Draft{Date: date, Details: ranked[date], Retracted: r.ledger.Stale[date].Retracted}
		if isFrozen(date) {
			d.Details, err = r.ledger.Frozen(ctx, date)
			return d, err
		}
		return d, r.fillEvidence(ctx, d.Details)
	})
}

func (r *ranker) hasPosts(date post.Day) bool {
	return r.ledger.Day(date).Posts > 0 || r.lists[date] != nil || r.held[date] != nil
}

func (r *ranker) fillEvidence(ctx context.Context, details []calendar.Detail) error {
	texts, err := r.ledger.Texts(ctx, details)
	for i := range details {
		rank.FillEvidence(&details[i], func(key mention.PostKey) (body, url string, ok bool) {
			text, ok := texts[key]
			return text.Body, text.URL, ok
		})
	}
	return err
}

// hold loads into the rank.Ranker the days within count.Reach of the dates, which must be in order, and unloads
// earlier days.
func (r *ranker) hold(ctx context.Context, dates []post.Day) error {
	if len(dates) == 0 {
		return nil
	} else if dates[0] <= r.last {
		r.days, r.held = rank.NewRanker(r.options), map[post.Day][]count.Day{}
	}
	first := dates[0] - count.Reach
	r.last = dates[len(dates)-1]
	r.days.Forget(func(day count.Day) bool { return day.Date < first })
	maps.DeleteFunc(r.held, func(date post.Day, _ []count.Day) bool { return date < first })

	missing := slices.Collect(maps.Keys(r.lists))
	for _, day := range r.ledger.Days(first, r.last+count.Reach) {
		if _, listed := r.lists[day.Date]; !listed && day.Posts > 0 {
			missing = append(missing, day.Date)
		}
	}
	missing = slices.DeleteFunc(missing, func(date post.Day) bool { return r.held[date] != nil || !within(date, count.Reach, dates) })
	slices.Sort(missing)
	grouped, err := r.group(ctx, missing)
	for i, languages := range grouped {
		r.held[missing[i]] = []count.Day{}
		for _, events := range languages {
			r.days.Add(events)
			r.held[missing[i]] = append(r.held[missing[i]], events.Day)
		}
		delete(r.lists, missing[i])
	}
	return err
}

// group returns the events of each date, by language.
func (r *ranker) group(ctx context.Context, dates []post.Day) ([][]*merge.DayEvents, error) {
	unlisted := slices.DeleteFunc(slices.Clone(dates), func(date post.Day) bool {
		_, listed := r.lists[date]
		return listed || r.ledger.Day(date).Listed
	})
	if err := r.loadWindows(ctx, unlisted); err != nil {
		return nil, err
	}
	return onWorkers(r.run, dates, func(date post.Day) (events []*merge.DayEvents, err error) {
		lists, listed := r.lists[date]
		if slices.Contains(unlisted, date) {
			lists, err = r.makeShortlists(ctx, date)
		} else if !listed {
			lists, err = r.ledger.Shortlists(ctx, date)
		}
		for _, list := range lists {
			events = append(events, merge.Group(list))
		}
		return events, err
	})
}
