package pipeline

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/count"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/schema"
	"twical/shared/post"
)

// The near days are yesterday, today and the coming fortnight. Their news is published by every run.
const nearBefore, nearAfter = 1, 14

// postsPerDay is about as many posts to count as it costs to rank and publish a day, however small.
const postsPerDay = 3000

// Every date that a ledger can have lies between these.
const firstDate, lastDate post.Day = math.MinInt32, math.MaxInt32

// agenda chooses the stale days that one run publishes.
type agenda struct {
	*run
	// turn holds the far days whose turn it is, or is nil if the pace allows all.
	turn map[post.Day]bool
}

func (r *run) isNear(date post.Day) bool {
	today := post.DayOf(r.now.UTC())
	return today-nearBefore <= date && date <= today+nearAfter
}

// hasWaited reports whether a stale day has waited as long as it should.
func (r *run) hasWaited(date post.Day) bool {
	m, wait := r.ledger.Stale[date], r.settleEvery
	if m.News && r.isNear(date) {
		return true
	} else if m.News {
		wait = min(wait, r.pace.FarEvery)
	}
	return wait == 0 || r.now.Sub(time.Unix(m.Since, 0)) >= wait
}

// newAgenda gives the far days their turns in order of date, since neighbours share much of their work.
func (r *run) newAgenda(ctx context.Context) (agenda, error) {
	if r.pace.FarPosts == math.MaxInt {
		return agenda{run: r}, nil
	}
	far := slices.DeleteFunc(slices.Sorted(maps.Keys(r.ledger.Stale)), func(date post.Day) bool { return r.isNear(date) || !r.hasWaited(date) })
	next, _ := slices.BinarySearch(far, r.ledger.Chores.NextFarDay)
	a, left := agenda{r, map[post.Day]bool{}}, int64(r.pace.FarPosts)
	for _, date := range slices.Concat(far[next:], far[:next]) {
		info, err := r.ledger.Day(ctx, date)
		if err != nil || left <= 0 {
			return a, err
		}
		a.turn[date], r.ledger.Chores.NextFarDay = true, date+1
		left -= min(info.Posts, count.MaxDayPosts) + postsPerDay
	}
	return a, nil
}

// due returns the days that are due at a stage: the near ones in order, and then the far ones.
func (a agenda) due(stage ledger.Stage) []post.Day {
	var near, far []post.Day
	for _, date := range slices.Sorted(maps.Keys(a.ledger.Stale)) {
		switch {
		case a.ledger.Stale[date].Stage != stage || !a.hasWaited(date):
		case a.isNear(date):
			near = append(near, date)
		case a.turn == nil || a.turn[date]:
			far = append(far, date)
		}
	}
	if a.deadline.IsZero() {
		return slices.Sorted(slices.Values(append(near, far...))) // all will be done, and in order costs least
	}
	return append(near, far...)
}

// markAllIfSettingsChanged makes every day stale when the hidden names, the labels or the type model change.
func (r *run) markAllIfSettingsChanged(ctx context.Context) error {
	sum := xxh3.Hash(schema.Encode([]any{r.settings.Hidden, r.settings.Overrides, r.settings.Reranks, r.types.version}))
	if sum == r.ledger.Chores.Settings {
		return nil
	}
	r.ledger.Chores.Settings = sum
	return markAll(ctx, r.ledger, r.now)
}

func markAll(ctx context.Context, l *ledger.Ledger, now time.Time) error {
	days, err := l.Days(ctx, firstDate, lastDate)
	for _, day := range days {
		l.Mark(day.Date, ledger.Mark{Stage: ledger.Shortlist, News: true}, now)
	}
	l.MarkStatus()
	return err
}
