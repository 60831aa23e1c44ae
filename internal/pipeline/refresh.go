package pipeline

import (
	"context"
	"maps"
	"slices"

	"twical/internal/count"
	"twical/internal/pipeline/internal/ledger"
	"twical/internal/rank"
	"twical/shared/post"
)

const (
	// largeDay is the number of posts from which a day's summaries and shortlists are stored. A smaller
	// day is counted again when they are needed, since they would take as much room as its posts.
	largeDay = 2000
	// maxKeptMentions bounds the counts that are kept between their day's summary and its shortlist.
	// Other days are counted twice.
	maxKeptMentions = 100_000
)

// counter takes stale days through the stages before ranking. It lasts for one run.
type counter struct {
	*run
	summaries    map[post.Day]map[string]*count.Summary // of about one window
	kept         map[post.Day]countedDate
	keptMentions int64
}

// countedDate is a date's counts, by language.
type countedDate struct {
	ledger.DayInfo
	counts map[string]*count.DayCounts
}

func (r *run) newCounter() *counter {
	return &counter{run: r, summaries: map[post.Day]map[string]*count.Summary{}, kept: map[post.Day]countedDate{}}
}

// count returns a date's counts, which are no longer kept.
func (c *counter) count(ctx context.Context, date post.Day) (countedDate, error) {
	if kept, ok := c.kept[date]; ok {
		delete(c.kept, date)
		c.keptMentions -= kept.Mentions
		return kept, nil
	}
	counts := map[string]*count.DayCounts{}
	info, levels, err := c.ledger.Sample(ctx, date, count.MaxDayPosts, func(lang string, record []byte) error {
		if counts[lang] == nil {
			counts[lang] = count.NewDay(count.Day{Lang: lang, Date: date})
		}
		return counts[lang].AddEncoded(record)
	})
	for lang, day := range counts {
		day.SetLevel(levels[lang])
	}
	return countedDate{info, counts}, err
}

func (c *counter) keep(counted countedDate) {
	if c.keptMentions+counted.Mentions <= maxKeptMentions {
		c.kept[counted.Date], c.keptMentions = counted, c.keptMentions+counted.Mentions
	}
}

func (d countedDate) summaries() map[string]*count.Summary {
	summaries := make(map[string]*count.Summary, len(d.counts))
	for lang, day := range d.counts {
		summaries[lang] = day.Summary()
	}
	return summaries
}

// summarise takes a day through the stage Count.
func (c *counter) summarise(ctx context.Context, date post.Day) error {
	counted, err := c.count(ctx, date)
	if err != nil {
		return err
	}
	before, err := c.ledger.Day(ctx, date)
	if err != nil {
		return err
	}
	// A frozen day is ranked from its posts again once it has as many as it was frozen with.
	if counted.Mentions < before.FrozenWith {
		counted.FrozenWith = before.FrozenWith
	} else if before.FrozenWith > 0 {
		if err := c.ledger.Unfreeze(ctx, date); err != nil {
			return err
		}
	}
	c.ledger.SetDay(counted.DayInfo)
	if delete(c.summaries, date); counted.Posts >= largeDay {
		c.ledger.SetSummaries(date, counted.summaries())
	} else if before.Posts >= largeDay {
		c.ledger.SetSummaries(date, nil)
		c.ledger.SetShortlists(date, nil)
	}
	c.keep(counted)
	c.ledger.Advance(date)
	return c.markAround(ctx, date, count.Window, ledger.Mark{Stage: ledger.Shortlist})
}

// relist takes a day through the stage Shortlist.
func (c *counter) relist(ctx context.Context, date post.Day) error {
	info, err := c.ledger.Day(ctx, date)
	if err == nil && info.Posts >= largeDay {
		var lists []count.Shortlist
		lists, err = c.makeShortlists(ctx, date)
		c.ledger.SetShortlists(date, lists)
	}
	if err != nil {
		return err
	}
	c.ledger.Advance(date)
	// An event that runs over several days, or has moved, shows the posts of each on the others.
	m := c.ledger.Stale[date]
	return c.markAround(ctx, date, count.Reach, ledger.Mark{Stage: ledger.Rank, News: m.Counted, Retracted: m.Counted && m.Retracted})
}

// markAround marks the other days with posts that lie within some days of a date.
func (c *counter) markAround(ctx context.Context, date, reach post.Day, m ledger.Mark) error {
	days, err := c.ledger.Days(ctx, date-reach, date+reach)
	for _, day := range days {
		if day.Date != date && day.Posts > 0 {
			c.ledger.Mark(day.Date, m, c.now)
		}
	}
	return err
}

// shortlists returns a day's shortlists, in order of language.
func (c *counter) shortlists(ctx context.Context, day ledger.DayInfo) (lists []count.Shortlist, err error) {
	if day.Posts >= largeDay {
		lists, err = c.ledger.Shortlists(ctx, day.Date)
	}
	if lists == nil && err == nil && day.Posts > 0 {
		return c.makeShortlists(ctx, day.Date)
	}
	return lists, err
}

// loadWindow leaves the summaries of just the days within count.Window of a date.
func (c *counter) loadWindow(ctx context.Context, date post.Day) error {
	first, last := date-count.Window, date+count.Window
	maps.DeleteFunc(c.summaries, func(d post.Day, _ map[string]*count.Summary) bool { return d < first || d > last })
	days, err := c.ledger.Days(ctx, first, last)
	for _, day := range days {
		switch _, loaded := c.summaries[day.Date]; {
		case err != nil || loaded || day.Posts == 0:
		case day.Posts >= largeDay:
			c.summaries[day.Date], err = c.ledger.Summaries(ctx, day.Date)
		default:
			var counted countedDate
			counted, err = c.count(ctx, day.Date)
			if c.summaries[day.Date] = counted.summaries(); day.Date >= date { // its own shortlist comes soon
				c.keep(counted)
			}
		}
	}
	return err
}

func (c *counter) makeShortlists(ctx context.Context, date post.Day) (lists []count.Shortlist, err error) {
	if err := c.loadWindow(ctx, date); err != nil {
		return nil, err
	}
	counted, err := c.count(ctx, date)
	if err != nil {
		return nil, err
	}
	summaryOf := func(day count.Day) *count.Summary { return c.summaries[day.Date][day.Lang] }
	hides := rank.Options{HiddenNames: c.settings.Hidden}.Hides()
	for _, lang := range slices.Sorted(maps.Keys(counted.counts)) {
		lists = append(lists, counted.counts[lang].Shortlist(summaryOf, hides))
	}
	return lists, nil
}

// each takes days through a stage until a share of the run's time is gone. It always takes the first.
func (c *counter) each(ctx context.Context, dates []post.Day, share float64, stage func(context.Context, post.Day) error) error {
	for i := 0; i < len(dates) && (i == 0 || c.hasTime(share)); i++ {
		if err := c.take(ctx, dates[i], stage); err != nil {
			return err
		}
	}
	return nil
}

func (c *counter) take(ctx context.Context, date post.Day, stage func(context.Context, post.Day) error) error {
	if err := stage(ctx, date); err != nil {
		return err
	}
	return c.commitIfLarge(ctx)
}
