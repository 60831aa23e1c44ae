package published

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"twical/internal/entry"
	"twical/internal/schema"
	"twical/shared/calendar"
)

const (
	defaultPage = 100
	maxPage     = 1000
	// maxExamined bounds the changes that one call tests against its filter.
	maxExamined = 5000
	// linesAtOnce are followed to their days together.
	linesAtOnce = 50
)

func pageSize(limit int) int {
	if limit <= 0 {
		return defaultPage
	}
	return min(limit, maxPage)
}

const cursorFormat = "c%08x-%d"

// cursor returns the cursor that continues with the change of that number.
func (s *snapshot) cursor(next int64) string {
	id := s.ID
	if i := slices.IndexFunc(s.Forks, func(f fork) bool { return next <= f.Next }); i >= 0 {
		id = s.Forks[i].ID
	}
	return fmt.Sprintf(cursorFormat, id, next)
}

// start returns the number of the first change that a query may pick.
func (s *snapshot) start(ctx context.Context, q calendar.ChangeQuery) (int64, error) {
	if q.Cursor == "" {
		return s.startAt(ctx, q.Since)
	}
	var next int64
	_, _ = fmt.Sscanf(q.Cursor, cursorFormat, new(uint32), &next) // checked by printing it again
	beforeFirstCommit := q.Cursor == fmt.Sprintf(cursorFormat, 0, 0)
	switch {
	case q.Cursor != s.cursor(next) && !beforeFirstCommit, next < 0, next > s.Log.Next:
		return 0, fmt.Errorf("%.40q is %w", q.Cursor, calendar.ErrBadCursor)
	case next < s.Log.first():
		return 0, s.tooOld()
	}
	return next, nil
}

func (s *snapshot) startAt(ctx context.Context, since time.Time) (int64, error) {
	if since.IsZero() {
		return s.Log.first(), nil
	}
	at := since.Unix()
	if s.Log.first() > 0 && at <= s.Log.DroppedAt {
		return 0, s.tooOld()
	}
	i := slices.IndexFunc(s.Log.Chunks, func(c chunkRef) bool { return c.LastAt >= at })
	if i < 0 {
		return s.Log.Next, nil
	}
	lines, err := s.chunk(ctx, s.Log.Chunks[i])
	return s.Log.Chunks[i].First + int64(slices.IndexFunc(lines, func(l entry.Logged) bool { return l.At >= at })), err
}

func (s *snapshot) tooOld() error {
	return fmt.Errorf("%w: only those after %s are; read the calendar again, and follow the changes from now",
		calendar.ErrCursorTooOld, time.Unix(s.Log.DroppedAt, 0).UTC().Format(time.RFC3339))
}

// line is a line of the log with its number.
type line struct {
	entry.Logged
	number int64
}

// lines returns the first few lines of a view from a number on, and the number after the last looked at.
func (s *snapshot) lines(ctx context.Context, view entry.Audience, from int64) (found []line, next int64, err error) {
	next = from
	i, exact := slices.BinarySearchFunc(s.Log.Chunks, from, func(c chunkRef, n int64) int { return cmp.Compare(c.First, n) })
	if !exact {
		i--
	}
	ref := s.Log.Chunks[i]
	chunk, err := s.chunk(ctx, ref)
	if err == nil && from-ref.First >= int64(len(chunk)) {
		err = schema.About(objectName(ref.slot(), ref.Stamp), schema.ErrCorrupt)
	}
	for ; next-ref.First < int64(len(chunk)) && len(found) < linesAtOnce; next++ {
		if l := chunk[next-ref.First]; l.Audience&view != 0 {
			found = append(found, line{l, next})
		}
	}
	return found, next, err
}

// history returns the changes of a day's records, in order. Callers share them.
func (s *snapshot) history(ctx context.Context, ref dayRef) ([]historyRow, error) {
	return cached(ctx, s.cache, "history/"+ref.Date.String(), ref.Stamp, func() (rows []historyRow, size int, err error) {
		size, err = s.dayPart(ctx, ref, func(o *dayObject) []byte { return o.History }, &rows)
		return rows, 3 * size, err
	})
}

// changeOn returns the change of that number if one of the days has it.
func (s *snapshot) changeOn(ctx context.Context, number int64, days ...dayRef) (*entry.Change, error) {
	for _, ref := range days {
		rows, err := s.history(ctx, ref)
		if err != nil {
			return nil, err
		}
		if i, ok := slices.BinarySearchFunc(rows, number, func(r historyRow, n int64) int { return cmp.Compare(r.Change.Number, n) }); ok {
			return &rows[i].Change, nil
		}
	}
	return nil, nil
}

// change follows a line to its change, which has moved with its entry if that has.
func (s *snapshot) change(ctx context.Context, l line) (*entry.Change, error) {
	home, err := s.dayRef(ctx, l.Home)
	if err != nil {
		return nil, err
	}
	if c, err := s.changeOn(ctx, l.number, home); c != nil || err != nil {
		return c, err
	}
	days, err := s.daysWithID(ctx, l.ID)
	if err != nil {
		return nil, err
	}
	if c, err := s.changeOn(ctx, l.number, days...); c != nil || err != nil {
		return c, err
	}
	return nil, schema.About(fmt.Sprint("change ", l.number), schema.ErrCorrupt)
}

// Changes implements calendar.Desk.
func (c *Calendar) Changes(ctx context.Context, q calendar.ChangeQuery) (calendar.ChangePage, error) {
	return read(ctx, c, func(s *snapshot) (calendar.ChangePage, error) { return s.changes(ctx, q) })
}

func (s *snapshot) changes(ctx context.Context, q calendar.ChangeQuery) (calendar.ChangePage, error) {
	hidden, err := s.hidden(ctx)
	if err != nil {
		return calendar.ChangePage{}, err
	}
	next, err := s.start(ctx, q)
	if err != nil {
		return calendar.ChangePage{}, err
	}
	filter, limit := entry.NewChangeFilter(q.Query, hidden), pageSize(q.Limit)
	picked := []calendar.Change{}
	for examined := 0; next < s.Log.Next && len(picked) < limit && examined < maxExamined; {
		var lines []line
		if lines, next, err = s.lines(ctx, filter.Audience, next); err != nil {
			return calendar.ChangePage{}, err
		}
		stored, err := loadAll(lines, func(l line) (*entry.Change, error) { return s.change(ctx, l) })
		if err != nil {
			return calendar.ChangePage{}, err
		}
		examined += len(stored)
		for _, c := range stored {
			if len(picked) == limit {
				next = c.Number
				break
			}
			picked = s.appendPicked(picked, filter, c)
		}
	}
	return calendar.ChangePage{Changes: picked, Next: s.cursor(next), More: next < s.Log.Next}, nil
}

func (s *snapshot) appendPicked(picked []calendar.Change, filter *entry.ChangeFilter, c *entry.Change) []calendar.Change {
	change, ok := filter.Pick(c)
	if !ok {
		return picked
	}
	change.Cursor = s.cursor(c.Number + 1)
	return append(picked, change)
}

// History implements calendar.Desk.
func (c *Calendar) History(ctx context.Context, id string) ([]calendar.Change, error) {
	return inspect(ctx, c, func(w *workspace) ([]calendar.Change, error) {
		r, err := w.visible(ctx, id)
		if err != nil {
			return nil, err
		}
		hidden, err := w.hidden(ctx)
		filter := entry.NewChangeFilter(calendar.Query{From: calendar.MinDay, To: calendar.MaxDay}, hidden)
		changes := []calendar.Change{}
		for i := range r.History {
			if r.History[i].Number >= w.Log.first() {
				changes = w.appendPicked(changes, filter, &r.History[i])
			}
		}
		return changes, err
	})
}
