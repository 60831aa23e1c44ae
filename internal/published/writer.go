package published

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/entry"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// Draft is a ranked day on its way to the calendar.
type Draft = entry.Draft

// ErrSuperseded is the error of a Writer after one with a higher ticket has committed.
var ErrSuperseded = fmt.Errorf("a newer publish has begun: %w", store.ErrConflict)

// Writer is one publish. Others, and editors, may work at the same time.
type Writer struct {
	Calendar *Calendar
	// Ticket orders publishes: a higher one stands for newer posts and settings.
	Ticket int64
	Now    time.Time
	// Hidden lists the entities that no answer may name.
	Hidden []string
	// Stale has the days that wait to be published, whose entries may therefore move to another day. Publish takes
	// its days out.
	Stale map[post.Day]bool
}

func (w *Writer) transact(ctx context.Context, change func(*transaction) error) (*transaction, error) {
	hidden, sum := entry.NewHidden(w.Hidden), uint64(0)
	if len(hidden) > 0 {
		sum = xxh3.Hash(schema.Encode(hidden))
	}
	return w.Calendar.transact(ctx, w.Now, func(tx *transaction) error {
		if tx.Ticket > w.Ticket {
			return ErrSuperseded
		}
		if tx.next.Ticket = w.Ticket; tx.HiddenSum != sum {
			tx.next.Hidden, tx.next.HiddenSum = tx.replace(hiddenSlot, tx.Hidden, schema.Marshal(hiddenKind, hidden)), sum
			tx.update.Hidden = hidden
		}
		return change(tx)
	})
}

// Publish replaces some days in one commit, with the changes that this makes, and returns how many
// days it had to write. To repeat it does nothing.
func (w *Writer) Publish(ctx context.Context, drafts []Draft) (written int, err error) {
	tx, err := w.transact(ctx, func(tx *transaction) error { return tx.rank(ctx, slices.Clone(drafts), w.Stale) })
	if err != nil {
		return 0, err
	}
	for _, d := range drafts {
		delete(w.Stale, d.Date)
	}
	return tx.daysWritten, nil
}

func (tx *transaction) rank(ctx context.Context, drafts []Draft, stale map[post.Day]bool) error {
	if err := tx.holdDates(ctx, entry.DaysToLoad(drafts)); err != nil {
		return err
	}
	for i := range drafts {
		d := &drafts[i]
		day := tx.update.Day(d.Date)
		tx.ranked[day] = true
		for j := range d.Details {
			// The entry may be one that had moved away, and is back.
			if _, err := tx.records(ctx, day.LeftBy(&d.Details[j])); err != nil {
				return err
			}
		}
		// Hiding a name also takes its short forms, which only the ranker knows.
		if d.Retracted = d.Retracted || tx.refs[d.Date].HiddenSum != tx.next.HiddenSum; d.Retracted {
			if err := tx.scrubElsewhere(ctx, day); err != nil {
				return err
			}
		}
	}
	tx.update.Rank(drafts, stale)
	return nil
}

// scrubElsewhere scrubs the records of other days that may have this day's words: those that have
// moved away, and those that editors merged its entries into.
func (tx *transaction) scrubElsewhere(ctx context.Context, day *entry.Day) error {
	ids := slices.Clone(day.Left)
	for _, r := range day.Records {
		if r.Correction.MergeInto != "" {
			ids = append(ids, r.Correction.MergeInto)
		}
	}
	records, err := tx.records(ctx, ids)
	for _, r := range records {
		tx.update.Scrub(r)
	}
	return err
}

// Adopt publishes the entries of a migrated store under the ids that they have. It skips days that
// are already there. From now until the next settle, nothing is logged as a change.
func (w *Writer) Adopt(ctx context.Context, drafts []Draft) error {
	_, err := w.transact(ctx, func(tx *transaction) error {
		if err := tx.holdDates(ctx, convert(drafts, func(d Draft) post.Day { return d.Date })); err != nil {
			return err
		}
		for _, d := range drafts {
			if tx.refs[d.Date].Stamp == "" && len(d.Details) > 0 {
				tx.next.Adopting, tx.next.Adopted, tx.ranked[tx.update.Day(d.Date)] = true, true, true
				tx.update.Adopt(d)
			}
		}
		return nil
	})
	return err
}

// Finish publishes the overview. settled says that every day is now up to date. A settle logs the
// removal of missing entries and deletes what failed writers left behind. The first of a day also
// ends the lingering of doubtful entries.
func (w *Writer) Finish(ctx context.Context, o Overview, settled bool) error {
	hidden := entry.NewHidden(w.Hidden)
	o.Types = convert(o.Types, func(t calendar.Type) calendar.Type {
		t.Entities = hidden.Remove(t.Entities)
		return t
	})
	// The posts' day counts too, so that replaying an archive day by day works as following it live does.
	today := [2]post.Day{post.DayOf(w.Now.UTC()), post.DayOf(cmp.Or(o.Anchor, o.Newest).UTC())}
	_, err := w.transact(ctx, func(tx *transaction) error {
		tx.next.Overview = o
		newDay := settled && tx.SettledOn != today
		days, err := tx.daysWhere(ctx, func(c contents) bool { return c.Missing || newDay && c.Lingering })
		if err == nil {
			err = tx.hold(ctx, days...)
		}
		if tx.update.RetireMissing(settled); newDay {
			tx.update.EndLingering()
		}
		if settled {
			tx.next.SettledOn, tx.next.Adopting = today, false
		}
		return err
	})
	if err != nil || !settled {
		return err
	}
	return w.Calendar.sweep(ctx)
}
