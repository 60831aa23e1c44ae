package pipeline

import (
	"context"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"twical/internal/count"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/rank"
	"twical/shared/post"
)

const (
	// A day with at least largeDay posts has its summaries and shortlists stored. For a smaller day they would
	// take as much room as its posts, so they are computed again when needed.
	largeDay = 2000
	// A day's counts are needed twice: for its summary, and later for its shortlist. Each worker keeps the counts
	// of up to keptMentions mentions in between. Days that do not fit are counted again.
	keptMentions = 200_000
)

// counter counts days, and makes their summaries and shortlists. It lasts for one run.
type counter struct {
	*run
	hides func(entityKey string) bool
	// summaries caches the summaries of about one window of days. lists holds the shortlists of a preview,
	// which are not stored.
	summaries map[post.Day]map[string]*count.Summary
	lists     map[post.Day][]count.Shortlist

	mu   sync.Mutex
	kept map[post.Day]*countedDate
	room int64 // how many more mentions kept can take
}

// countedDate is a date's counts, by language.
type countedDate struct {
	ledger.DayInfo
	counts    map[string]*count.DayCounts
	summaries map[string]*count.Summary // see summarised
}

func (r *run) newCounter() *counter {
	return &counter{
		run: r, hides: rank.Options{HiddenNames: r.settings.Hidden}.Hides(), room: keptMentions * int64(r.workers),
		summaries: map[post.Day]map[string]*count.Summary{}, lists: map[post.Day][]count.Shortlist{}, kept: map[post.Day]*countedDate{},
	}
}

// onWorkers returns the result of work for each date. The work may read the ledger, but not change it.
func onWorkers[T any](r *run, dates []post.Day, work func(post.Day) (T, error)) ([]T, error) {
	results := make([]T, len(dates))
	var workers errgroup.Group
	workers.SetLimit(r.workers)
	for i, date := range dates {
		workers.Go(func() (err error) {
			results[i], err = work(date)
			return err
		})
	}
	return results, workers.Wait()
}

// count returns a date's counts. If they were kept from earlier, it takes them out of kept.
func (c *counter) count(ctx context.Context, date post.Day) (*countedDate, error) {
	if kept := c.release(date); kept != nil {
		return kept, nil
	}
	d := &countedDate{DayInfo: ledger.DayInfo{Date: date}, counts: map[string]*count.DayCounts{}}
	keepUntil, levels, err := c.ledger.Sample(ctx, date, count.MaxDayPosts, func(lang string, records [][]byte) (err error) {
		if d.counts[lang] == nil {
			d.counts[lang] = count.NewDay(count.Day{Lang: lang, Date: date})
		}
		for i, day := 0, d.counts[lang]; i < len(records) && err == nil; i++ {
			err = day.AddEncoded(records[i])
		}
		return err
	})
	for lang, day := range d.counts {
		day.SetLevel(levels[lang])
		posts, mentions := day.Size()
		d.Posts, d.Mentions, d.KeepUntil = d.Posts+posts, d.Mentions+mentions, keepUntil
	}
	return d, err
}

func (c *counter) release(date post.Day) *countedDate {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept := c.kept[date]
	if delete(c.kept, date); kept != nil {
		c.room += kept.Mentions
	}
	return kept
}

// makeRoomToRank keeps fewer counts from now on if some days are very large, since their shortlists need the memory.
func (c *counter) makeRoomToRank() {
	if slices.ContainsFunc(c.ledger.Days(firstDate, lastDate), func(day ledger.DayInfo) bool { return day.Posts >= count.MaxDayPosts/8 }) {
		clear(c.kept)
		c.room = keptMentions / 8 * int64(c.workers)
	}
}

func (c *counter) keep(d *countedDate) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d.Mentions <= c.room {
		c.kept[d.Date], c.room = d, c.room-d.Mentions
	}
}

func (d *countedDate) summarised() map[string]*count.Summary {
	if d.summaries == nil {
		d.summaries = make(map[string]*count.Summary, len(d.counts))
		for lang, day := range d.counts {
			d.summaries[lang] = day.Summary()
		}
	}
	return d.summaries
}

// loadWindows loads the summaries of the days within count.Window of the dates, and drops all others. The dates
// must be in order.
func (c *counter) loadWindows(ctx context.Context, dates []post.Day) error {
	if len(dates) == 0 {
		return nil
	}
	maps.DeleteFunc(c.summaries, func(d post.Day, _ map[string]*count.Summary) bool { return !within(d, count.Window, dates) })
	var missing []post.Day
	for _, day := range c.ledger.Days(dates[0]-count.Window, dates[len(dates)-1]+count.Window) {
		if _, loaded := c.summaries[day.Date]; !loaded && day.Posts > 0 && within(day.Date, count.Window, dates) {
			missing = append(missing, day.Date)
		}
	}
	loaded, err := onWorkers(c.run, missing, func(date post.Day) (map[string]*count.Summary, error) {
		if c.ledger.Day(date).Posts >= largeDay {
			return c.ledger.Summaries(ctx, date)
		}
		counted, err := c.count(ctx, date)
		if err != nil {
			return nil, err
		}
		if date >= dates[0]-count.Reach { // its own shortlist is needed soon
			defer c.keep(counted)
		}
		return counted.summarised(), nil
	})
	for i, date := range missing {
		c.summaries[date] = loaded[i]
	}
	return err
}

// within reports whether a date is at most reach days from any of the dates, which must be in order.
func within(date, reach post.Day, dates []post.Day) bool {
	i, _ := slices.BinarySearch(dates, date-reach)
	return i < len(dates) && dates[i] <= date+reach
}

// makeShortlists returns a day's shortlists, in order of language. Its window must be loaded.
func (c *counter) makeShortlists(ctx context.Context, date post.Day) (lists []count.Shortlist, err error) {
	counted, err := c.count(ctx, date)
	if err != nil {
		return nil, err
	}
	summaryOf := func(day count.Day) *count.Summary { return c.summaries[day.Date][day.Lang] }
	for _, lang := range slices.Sorted(maps.Keys(counted.counts)) {
		lists = append(lists, counted.counts[lang].Shortlist(summaryOf, c.hides))
	}
	return lists, nil
}
