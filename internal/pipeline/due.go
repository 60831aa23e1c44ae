package pipeline

import (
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

// The near days are yesterday, today and the next 14. Every run publishes their new posts. All other days are far
// days.
const nearBefore, nearAfter = 1, 14

// postsPerDay is the fixed cost of ranking and publishing one day, as the number of posts that could be counted in
// that time.
const postsPerDay = 3000

// Every date that a ledger can have lies between these.
const firstDate, lastDate post.Day = math.MinInt32, math.MaxInt32

// agenda chooses the stale days that one run publishes.
type agenda struct {
	*run
	// turn holds the far days that this run may publish, or is nil if it may publish all.
	turn map[post.Day]bool
}

func (r *run) nearDays() (first, last post.Day) {
	today := post.DayOf(r.now.UTC())
	return today - nearBefore, today + nearAfter
}

func (r *run) isNear(date post.Day) bool {
	first, last := r.nearDays()
	return first <= date && date <= last
}

// hasWaited reports whether a stale day is due. A near day with new posts is due at once, and others after a
// delay.
func (r *run) hasWaited(date post.Day) bool {
	m, wait := r.ledger.Stale[date], r.settleEvery
	if (m.News || m.Counted) && r.isNear(date) {
		return true
	} else if m.News || m.Counted {
		wait = min(wait, r.pace.FarEvery)
	}
	return wait == 0 || r.now.Sub(time.Unix(m.Since, 0)) >= wait
}

// newAgenda picks as many far days as the pace allows, going on from where the last run stopped. It takes them in
// order of date, since neighbouring days share much of their work.
func (r *run) newAgenda() agenda {
	if r.pace.FarPosts == math.MaxInt {
		return agenda{run: r}
	}
	far := slices.DeleteFunc(slices.Sorted(maps.Keys(r.ledger.Stale)), func(date post.Day) bool { return r.isNear(date) || !r.hasWaited(date) })
	next, _ := slices.BinarySearch(far, r.ledger.Chores.NextFarDay)
	a, left := agenda{r, map[post.Day]bool{}}, int64(r.pace.FarPosts)
	for _, date := range slices.Concat(far[next:], far[:next]) {
		if left <= 0 {
			break
		}
		a.turn[date], r.ledger.Chores.NextFarDay = true, date+1
		left -= min(r.ledger.Day(date).Posts, count.MaxDayPosts) + postsPerDay
	}
	return a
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
		return slices.Sorted(slices.Values(append(near, far...))) // without a deadline all get done, and date order is cheapest
	}
	return append(near, far...)
}

// markAllIfSettingsChanged makes every day stale when the hidden names, the labels or the type model change.
func (r *run) markAllIfSettingsChanged() {
	sum := xxh3.Hash(schema.Encode([]any{r.settings.Hidden, r.settings.Overrides, r.settings.Reranks, r.types.version}))
	if sum != r.ledger.Chores.Settings {
		r.ledger.Chores.Settings = sum
		markAll(r.ledger, r.now)
	}
}

func markAll(l *ledger.Ledger, now time.Time) {
	for _, day := range l.Days(firstDate, lastDate) {
		l.Mark(day.Date, ledger.Mark{Stage: ledger.Shortlist, News: true}, now)
	}
	l.MarkStatus()
}
