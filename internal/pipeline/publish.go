package pipeline

import (
	"context"
	"errors"
	"maps"
	"time"

	"twical/internal/pipeline/internal/ledger"
	"twical/internal/published"
	"twical/internal/rank"
	"twical/shared/post"
	"twical/shared/store"
)

const (
	// The calendar is told of a settle at least this often, even if some days are always stale.
	settleAtLeastEvery = 24 * time.Hour
	// A process that was paused for long and then killed can leave objects of any commit behind.
	sweepAllEvery = 7 * 24 * time.Hour
)

// publish takes the days that are due to the calendar. The days stay marked until they are there, so
// the next run makes good whatever this one leaves undone.
func (r *run) publish(ctx context.Context) error {
	a, err := r.newAgenda(ctx)
	if err != nil {
		return err
	}
	due := len(a.due(ledger.Count)) + len(a.due(ledger.Shortlist)) + len(a.due(ledger.Rank))
	if due == 0 && r.ledger.StaleStatus == 0 && !r.ledger.NeedsPurge() && r.now.Sub(r.ledger.Chores.SweptAllAt) < sweepAllEvery {
		return nil
	}
	c := r.newCounter()
	if err := c.each(ctx, a.due(ledger.Count), 0.65, c.summarise); err != nil {
		return err
	}
	if err := c.each(ctx, a.due(ledger.Shortlist), 0.75, c.relist); err != nil {
		return err
	}
	// The commit's number is the ticket: no other publish has it, and a higher one has newer posts and settings.
	if err := r.commit(ctx); err != nil {
		return err
	}
	w := published.Writer{Calendar: r.opts.Calendar, Ticket: r.ledger.Seq(), Now: r.now, Hidden: r.settings.Hidden}
	done := map[post.Day]bool{}
	if err := r.publishDays(ctx, &w, c.newRanker(true), a.due(ledger.Rank), done); err != nil {
		if len(done) > 0 && errors.Is(err, store.ErrConflict) {
			// Otherwise two long publishes could keep starting each other over.
			return errors.Join(err, r.commitAlways(ctx, 0, func() { r.ledger.Published(done, w.Ticket) }))
		}
		return err
	}
	return r.finish(ctx, &w, done)
}

func (r *run) publishDays(ctx context.Context, w *published.Writer, ranker *ranker, dates []post.Day, done map[post.Day]bool) error {
	for len(dates) > 0 && (len(done) == 0 || r.hasTime(0.85)) {
		drafts, err := ranker.round(ctx, dates)
		if err != nil {
			return err
		}
		written, err := w.Publish(ctx, drafts)
		if err != nil {
			return err
		}
		for _, d := range drafts {
			done[d.Date] = true
		}
		r.report.Days, dates = r.report.Days+written, dates[len(drafts):]
	}
	return nil
}

// finish publishes the status, does the chores that are due, and unmarks the published days.
func (r *run) finish(ctx context.Context, w *published.Writer, done map[post.Day]bool) error {
	chores := r.ledger.Chores
	settled := !r.loading && (len(done) == len(r.ledger.Stale) || r.now.Sub(chores.SettledAt) >= settleAtLeastEvery)
	if err := w.Finish(ctx, r.overview(), settled); err != nil {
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
	return r.commitAlways(ctx, r.pace.Purges, func() {
		r.ledger.Published(done, w.Ticket)
		if r.ledger.StaleStatus <= w.Ticket && !r.loading { // the load's last run must still settle
			r.ledger.StaleStatus = 0
		}
		if now := &r.ledger.Chores; now.Swept <= chores.Swept {
			now.Swept, now.SweptAllAt, now.SettledAt = chores.Swept, chores.SweptAllAt, chores.SettledAt
		}
	})
}

// commitAlways commits a change that holds whatever other processes have committed meanwhile.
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

func (r *run) overview() published.Overview {
	o := published.Overview{
		Posts: r.ledger.Counted(), Skipped: r.ledger.Skipped, Newest: r.ledger.Latest.Newest(), Anchor: r.ledger.Latest.Anchor(),
		Published: r.now.UTC(), Models: map[string]string{"types": r.types.version}, Partitions: r.settings.PartitionsInUse(),
		Types: rank.Options{HiddenNames: r.settings.Hidden}.ShownTypes(r.model.Types()),
	}
	maps.Copy(o.Models, r.ledger.Models)
	return o
}
