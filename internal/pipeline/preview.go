package pipeline

import (
	"context"
	"slices"

	"twical/internal/count"
	"twical/internal/pipeline/internal/ledger"
	"twical/shared/post"
)

// isBusy reports whether the near days have so many posts that the pace allows only a preview of them.
func (r *run) isBusy() bool {
	var posts int64
	for _, day := range r.ledger.Days(r.nearDays()) {
		posts += day.Posts
	}
	return r.pace.BusyPosts > 0 && posts >= int64(r.pace.BusyPosts)
}

// preview quickly publishes the near days with all their posts, if any of them has changed. It scores each against
// the other days' summaries as they were last stored, and stores no counts. So the scores are approximate, and the
// days stay stale until the next full publish (see Pace.TurnEvery).
func (r *run) preview(ctx context.Context) error {
	var near, uncounted []post.Day
	news := false
	for date, last := r.nearDays(); date <= last; date++ {
		m, stale := r.ledger.Stale[date]
		if news = news || m.News; stale || r.ledger.Day(date).Posts > 0 {
			near = append(near, date)
		}
		if m.Stage > ledger.Rank {
			uncounted = append(uncounted, date)
		}
	}
	if !news {
		if near, uncounted = nil, nil; !r.hasChores() {
			return nil
		}
	}
	c := r.newCounter()
	if err := c.loadWindows(ctx, uncounted); err != nil {
		return err
	}
	lists, err := onWorkers(r, uncounted, func(date post.Day) ([]count.Shortlist, error) { return c.makeShortlists(ctx, date) })
	if err != nil {
		return err
	}
	for i, date := range uncounted {
		c.lists[date] = lists[i]
	}
	if err := c.publishDays(ctx, slices.Clip(near), 0, r.ledger.Previewed); err != nil {
		return err
	}
	// The last commit may have conflicted with another process's and reloaded the ledger, which forgets the list
	// of days.
	return r.ledger.ReadDays(ctx)
}
