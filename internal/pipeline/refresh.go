package pipeline

import (
	"context"
	"slices"

	"twical/internal/count"
	"twical/internal/pipeline/internal/ledger"
	"twical/shared/post"
)

// stage takes some stale days, which are in order, through one of the steps before ranking.
type stage func(ctx context.Context, dates []post.Day) error

// each runs a stage on the days, a few at a time, until the given share of the run's time is gone. It always does
// the first few, so that every run makes progress.
func (c *counter) each(ctx context.Context, dates []post.Day, share float64, take stage) error {
	for first := true; len(dates) > 0 && (first || c.hasTime(share)); first = false {
		// Several days for each worker, so that a large one does not leave the others idle.
		n := 1
		for n < min(len(dates), 16*c.workers-15) && dates[n-1] < dates[n] && dates[n] <= dates[0]+count.Window {
			n++
		}
		if err := take(ctx, dates[:n]); err != nil {
			return err
		}
		if err := c.commitIfLarge(ctx); err != nil {
			return err
		}
		dates = dates[n:]
	}
	return nil
}

// summarise runs the stage ledger.Count: it counts each day's posts, and stores the summaries of large days.
func (c *counter) summarise(ctx context.Context, dates []post.Day) error {
	all, err := onWorkers(c.run, dates, func(date post.Day) (countedDate, error) {
		counted, err := c.count(ctx, date)
		if err != nil {
			return countedDate{}, err
		}
		defer c.keep(counted)
		if counted.Posts < largeDay {
			return countedDate{DayInfo: counted.DayInfo}, nil
		}
		return countedDate{DayInfo: counted.DayInfo, summaries: counted.summarised()}, nil
	})
	for i := 0; i < len(all) && err == nil; i++ {
		err = c.storeCounts(ctx, all[i].DayInfo, all[i].summaries)
	}
	return err
}

func (c *counter) storeCounts(ctx context.Context, info ledger.DayInfo, summaries map[string]*count.Summary) error {
	date, before := info.Date, c.ledger.Day(info.Date)
	// A frozen day is unfrozen, and ranked from its posts again, once it has as many mentions as it had when it
	// was frozen. That happens when its posts are loaded again.
	if info.Mentions < before.FrozenWith {
		info.FrozenWith = before.FrozenWith
	} else if before.FrozenWith > 0 {
		if err := c.ledger.Unfreeze(ctx, date); err != nil {
			return err
		}
	}
	info.Listed = before.Listed && info.Posts >= largeDay
	c.ledger.SetDay(info)
	if delete(c.summaries, date); info.Posts >= largeDay {
		c.ledger.SetSummaries(date, summaries)
	} else if before.Posts >= largeDay {
		c.ledger.SetSummaries(date, nil)
		c.ledger.SetShortlists(date, nil)
	}
	c.ledger.Advance(date)
	c.markAround(date, count.Window, ledger.Mark{Stage: ledger.Shortlist})
	return nil
}

// relist runs the stage ledger.Shortlist: it stores the shortlists of large days, and marks each day's neighbours
// for ranking.
func (c *counter) relist(ctx context.Context, dates []post.Day) error {
	large := slices.DeleteFunc(slices.Clone(dates), func(date post.Day) bool { return c.ledger.Day(date).Posts < largeDay })
	if err := c.loadWindows(ctx, large); err != nil {
		return err
	}
	encoded, err := onWorkers(c.run, large, func(date post.Day) ([]byte, error) {
		lists, err := c.makeShortlists(ctx, date)
		return ledger.EncodeShortlists(lists), err
	})
	if err != nil {
		return err
	}
	for i, date := range large {
		info := c.ledger.Day(date)
		info.Listed = true
		c.ledger.SetDay(info)
		c.ledger.SetShortlists(date, encoded[i])
	}
	for _, date := range dates {
		c.ledger.Advance(date)
		// An event that lasts several days, or has moved, shows posts from all of its days. So a change to this
		// day's posts can change the entries of the days around it.
		m := c.ledger.Stale[date]
		c.markAround(date, count.Reach, ledger.Mark{Stage: ledger.Rank, News: m.Counted, Retracted: m.Counted && m.Retracted})
	}
	return nil
}

// markAround marks as stale the other days that have posts and lie within reach of a date.
func (c *counter) markAround(date, reach post.Day, m ledger.Mark) {
	for _, day := range c.ledger.Days(date-reach, date+reach) {
		if day.Date != date && day.Posts > 0 {
			c.ledger.Mark(day.Date, m, c.now)
		}
	}
}
