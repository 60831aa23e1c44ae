package pipeline

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"twical/internal/pipeline/internal/ledger"
	"twical/shared/post"
)

// expire applies the retention, about once a day, by moving the ledger's horizon forward. First it freezes each
// day that is about to lose a post, so that the day keeps the entries that all its posts gave.
func (r *run) expire(ctx context.Context) error {
	retention := cmp.Or(r.opts.Retention, time.Duration(r.settings.RetentionDays)*24*time.Hour)
	horizon := post.DayOf(r.now.Add(-retention).UTC())
	if retention <= 0 || horizon <= r.ledger.Horizon() {
		return nil
	}
	c := r.newCounter()
	losing, err := c.daysLosingPosts(ctx, horizon)
	if err != nil {
		return err
	}
	dates := slices.DeleteFunc(slices.Sorted(maps.Keys(losing)), func(date post.Day) bool { return losing[date].FrozenWith > 0 })
	for _, date := range dates {
		if r.ledger.Stale[date].Stage == ledger.Shortlist {
			if err := c.each(ctx, []post.Day{date}, 1, c.relist); err != nil {
				return err
			}
		}
	}
	// Frozen entries keep their hidden names, which are left out only at publishing. So a name can still be
	// unhidden later.
	for ranker := c.newRanker(false); len(dates) > 0; {
		drafts, err := ranker.round(ctx, dates)
		for i := 0; i < len(drafts) && err == nil; i++ {
			info := r.ledger.Day(drafts[i].Date)
			info.FrozenWith = info.Mentions
			err = r.ledger.Freeze(ctx, info, drafts[i].Details)
		}
		if dates = dates[len(drafts):]; err != nil {
			return err
		}
		if len(dates) > 0 && !r.hasTime(0.6) {
			return r.commit(ctx) // the next run goes on with the rest
		}
		if err := r.commitIfLarge(ctx); err != nil {
			return err
		}
	}
	for date := range losing {
		r.ledger.Mark(date, ledger.Mark{Stage: ledger.Count}, r.now)
	}
	r.ledger.SetHorizon(horizon)
	return r.commit(ctx)
}

// daysLosingPosts returns the days that would lose posts at a new horizon. It first counts again any whose posts
// have changed.
func (c *counter) daysLosingPosts(ctx context.Context, horizon post.Day) (map[post.Day]ledger.DayInfo, error) {
	var uncounted []post.Day
	for _, day := range c.ledger.Days(firstDate, horizon-1) {
		if day.Posts > 0 && day.KeepUntil < horizon && day.FrozenWith == 0 && c.ledger.Stale[day.Date].Stage == ledger.Count {
			uncounted = append(uncounted, day.Date)
		}
	}
	for date, m := range c.ledger.Stale {
		if m.Stage == ledger.Count && max(date, post.DayOf(time.Unix(m.Since, 0).UTC())) < horizon {
			uncounted = append(uncounted, date)
		}
	}
	slices.Sort(uncounted)
	for _, date := range slices.Compact(uncounted) {
		if err := c.each(ctx, []post.Day{date}, 1, c.summarise); err != nil {
			return nil, err
		}
	}
	losing := map[post.Day]ledger.DayInfo{}
	for _, day := range c.ledger.Days(firstDate, horizon-1) {
		if day.Posts > 0 && day.KeepUntil < horizon {
			losing[day.Date] = day
		}
	}
	return losing, nil
}
