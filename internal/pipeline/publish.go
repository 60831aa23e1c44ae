package pipeline

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"

	"twical/internal/mention"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/published"
	"twical/internal/rank"
	"twical/shared/post"
	"twical/shared/store"
)

const (
	// The calendar does some of its upkeep only at a settle. So one is reported to it at least this often, even if
	// some days are always stale.
	settleAtLeastEvery = 24 * time.Hour
	// How often all commits, not just recent ones, are checked for unused objects. A process that was paused for
	// long and then killed can leave some under an old commit.
	sweepAllEvery = 7 * 24 * time.Hour
)

// publish counts, ranks and publishes the stale days that are due. A day stays marked as stale until it is
// published, so the next run does whatever this one leaves undone.
func (r *run) publish(ctx context.Context) error {
	a := r.newAgenda()
	if len(a.due(ledger.Count))+len(a.due(ledger.Shortlist))+len(a.due(ledger.Rank)) == 0 && !r.hasChores() && !r.ledger.NeedsPurge() {
		return nil
	}
	r.ledger.Chores.TurnAt = r.now
	c := r.newCounter()
	if err := c.each(ctx, a.due(ledger.Count), 0.65, c.summarise); err != nil {
		return err
	}
	if err := c.each(ctx, a.due(ledger.Shortlist), 0.75, c.relist); err != nil {
		return err
	}
	return c.publishDays(ctx, a.due(ledger.Rank), r.pace.Purges, r.ledger.Published)
}

func (r *run) hasChores() bool {
	return r.ledger.StaleStatus != 0 || r.now.Sub(r.ledger.Chores.SweptAllAt) >= sweepAllEvery
}

// publishDays ranks and publishes as many of the days as it has time for, and then passes those to unmark. Its last
// commit purges so many objects.
func (c *counter) publishDays(ctx context.Context, dates []post.Day, purge int, unmark func(done map[post.Day]bool, ticket int64)) error {
	// The number of this commit is the publish's ticket. No other publish has it, and one with a higher ticket has
	// newer posts and settings.
	if err := c.commit(ctx); err != nil {
		return err
	}
	c.makeRoomToRank()
	w := published.Writer{Calendar: c.opts.Calendar, Ticket: c.ledger.Seq(), Now: c.now, Hidden: c.settings.Hidden, Stale: map[post.Day]bool{}}
	for date := range c.ledger.Stale {
		w.Stale[date] = true
	}
	done, err := c.writeRounds(ctx, &w, dates)
	if len(done) > 0 && errors.Is(err, store.ErrConflict) {
		// Keep the progress made so far, or two long publishes could keep making each other start over.
		return errors.Join(err, c.commitAlways(ctx, 0, func() { unmark(done, w.Ticket) }))
	} else if err != nil {
		return err
	}
	unmark(done, w.Ticket)
	return c.finish(ctx, &w, purge, func() { unmark(done, w.Ticket) })
}

// writeRounds ranks the days a few at a time, and writes each such round while the next is ranked.
func (c *counter) writeRounds(ctx context.Context, w *published.Writer, dates []post.Day) (done map[post.Day]bool, err error) {
	done = map[post.Day]bool{}
	var writing errgroup.Group
	for ranker, first := c.newRanker(true), true; len(dates) > 0 && (first || c.hasTime(0.85)); first = false {
		drafts, err := ranker.round(ctx, dates)
		if err = cmp.Or(writing.Wait(), err); err != nil {
			return done, err
		}
		writing.Go(func() error {
			written, err := w.Publish(ctx, drafts)
			for i := 0; i < len(drafts) && err == nil; i++ {
				done[drafts[i].Date] = true
			}
			c.report.Days += written
			return err
		})
		if dates = dates[len(drafts):]; c.workers == 1 {
			_ = writing.Wait() // one round at a time saves memory; the next Wait returns the error again
		}
	}
	return done, writing.Wait()
}

// finish publishes the status, does the chores that are due, and commits the unmarking of the published days.
func (r *run) finish(ctx context.Context, w *published.Writer, purge int, unmark func()) error {
	chores := r.ledger.Chores
	settled := !r.loading && (len(r.ledger.Stale) == 0 || r.now.Sub(chores.SettledAt) >= settleAtLeastEvery)
	latest, err := r.ledger.Newest(ctx)
	if err != nil {
		return err
	}
	if err := w.Finish(ctx, r.overview(latest), settled); err != nil {
		return err
	}
	if r.now.Sub(chores.SweptAllAt) >= sweepAllEvery {
		chores.Swept, chores.SweptAllAt = 0, r.now
	}
	if settled || chores.Swept == 0 {
		if err := r.ledger.Sweep(ctx, chores.Swept+1); err != nil {
			return err
		}
		chores.Swept = w.Ticket
	}
	if settled {
		chores.SettledAt = r.now
	}
	return r.commitAlways(ctx, purge, func() {
		unmark()
		if r.ledger.StaleStatus <= w.Ticket && !r.loading { // the load's last run must still settle
			r.ledger.StaleStatus = 0
		}
		if now := &r.ledger.Chores; now.Swept <= chores.Swept {
			now.Swept, now.SweptAllAt, now.SettledAt = chores.Swept, chores.SweptAllAt, chores.SettledAt
		}
	})
}

// commitAlways makes a change and commits it. If another process has committed first, it reloads the ledger and
// makes the change again.
func (r *run) commitAlways(ctx context.Context, purge int, change func()) error {
	for {
		change()
		if err := r.ledger.Commit(ctx, purge); !errors.Is(err, store.ErrConflict) {
			return err
		}
		if err := r.ledger.Sync(ctx); err != nil {
			return err
		}
	}
}

func (r *run) overview(latest mention.Latest) published.Overview {
	o := published.Overview{
		Posts: r.ledger.Counted(), Skipped: r.ledger.Skipped, Newest: latest.Newest(), Anchor: latest.Anchor(),
		UnmatchedDeletes: r.ledger.Unmatched, Published: r.now.UTC(), Models: map[string]string{"types": r.types.version}, Partitions: r.settings.PartitionsInUse(),
		Types: rank.Options{HiddenNames: r.settings.Hidden}.ShownTypes(r.model.Types()),
	}
	maps.Copy(o.Models, r.ledger.Models)
	return o
}
