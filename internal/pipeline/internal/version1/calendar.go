package version1

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"twical/internal/mention"
	"twical/internal/namekey"
	"twical/internal/published"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

const indexGroup = "calendar/index"

// Day is a published day, with its hidden entries.
type Day struct {
	Date post.Day
	// Mentions is the number of names in the posts that the day was ranked from.
	Mentions int64
	Details  []calendar.Detail
}

// index lists a day's entries. Each is an item of its own, without its score.
type index struct {
	date     post.Day
	mentions int64
	rows     []row
}

type row struct {
	id    string
	score float64
	key   store.Key
}

func entryGroup(date post.Day) string { return "calendar/entry/" + date.String() }

func eachIndex(ctx context.Context, table store.Table, visit func(store.Key, index) error) error {
	return eachItem(ctx, table, indexGroup, func(item store.Item) error {
		var x index
		if err := openFields('i', item.Value, x.read); err != nil {
			return schema.AboutItem(item.Key, err)
		}
		return visit(item.Key, x)
	})
}

func (x *index) read(f *fields) {
	x.date, _, x.mentions, _ = f.day(), f.int(), f.int(), f.hash()
	x.rows = list(f, func() (r row) {
		r.id, _, _, _ = f.string(), f.bytes(), f.bytes(), f.bytes()
		list(f, f.bytes)
		_, r.score, _ = f.int(), f.float(), f.int()
		r.key = store.Key{Group: entryGroup(x.date), Name: fmt.Sprintf("%012d/%s", f.int(), r.id)}
		_, _ = f.hash(), f.bytes()
		return r
	})
}

// adoptedAtOnce is how many days go in one commit.
const adoptedAtOnce = 32

// Publish gives the published days and the overview to a Writer, as they are. It also passes each day to visit.
func Publish(ctx context.Context, table store.Table, w *published.Writer, visit func(Day) error) error {
	var drafts []published.Draft
	err := EachDay(ctx, table, func(day Day) (err error) {
		if drafts = append(drafts, published.Draft{Date: day.Date, Details: day.Details}); len(drafts) == adoptedAtOnce {
			err, drafts = w.Adopt(ctx, drafts), nil
		}
		return cmp.Or(err, visit(day))
	})
	if err == nil {
		err = w.Adopt(ctx, drafts)
	}
	if err != nil {
		return err
	}
	o, err := ReadOverview(ctx, table)
	if err != nil {
		return err
	}
	return w.Finish(ctx, published.Overview{Posts: o.Posts, Skipped: o.Skipped, Newest: o.Newest, Published: o.Published, Models: o.Models, Types: o.Types}, false)
}

// EachDay visits the published days in order.
func EachDay(ctx context.Context, table store.Table, visit func(Day) error) error {
	return eachIndex(ctx, table, func(_ store.Key, x index) error {
		keys := make([]store.Key, len(x.rows))
		for i, r := range x.rows {
			keys[i] = r.key
		}
		items, err := table.Get(ctx, keys...)
		if err != nil {
			return err
		}
		day := Day{Date: x.date, Mentions: x.mentions}
		for _, r := range x.rows {
			i := slices.IndexFunc(items, func(item store.Item) bool { return item.Key == r.key })
			if i < 0 {
				return schema.AboutItem(r.key, store.ErrNotFound)
			}
			var d calendar.Detail
			if err := openFields('e', items[i].Value, func(f *fields) { d = f.detail() }); err != nil {
				return schema.AboutItem(r.key, err)
			}
			d.Score = r.score
			day.Details = append(day.Details, d)
		}
		return visit(day)
	})
}

func (f *fields) detail() (d calendar.Detail) {
	d.ID, d.Entity, d.Phrase, d.Type, d.Lang = f.string(), f.string(), f.string(), f.string(), f.string()
	d.TypeProbability, d.Score, d.Posts, d.Authors = f.float(), f.float(), int(f.int()), int(f.int())
	if until := list(f, f.day); len(until) > 0 {
		d.Until = &until[0]
	}
	d.Related = list(f, f.string)
	d.Evidence = list(f, func() calendar.Evidence {
		e := calendar.Evidence{ID: f.string(), Source: f.string(), URL: f.string(), Text: f.string(), CreatedAt: f.time()}
		e.Key = uint64(mention.KeyOf(e.Source, e.ID))
		return e
	})
	d.Date = f.day()
	d.Phrases = list(f, func() calendar.PhraseCount { return calendar.PhraseCount{Phrase: f.string(), Posts: int(f.int())} })
	d.Mentions = list(f, func() calendar.DayCount { return calendar.DayCount{Date: f.day(), Posts: int(f.int())} })
	d.MergedIDs = list(f, f.string)

	// Version 1 did not store the pairs that an entry was made from, so they are rebuilt from its names.
	d.Pairs = []calendar.Pair{{EntityKey: namekey.Of(d.Entity), Date: d.Date, Posts: d.Posts}}
	for _, name := range d.Related {
		d.Pairs = append(d.Pairs, calendar.Pair{EntityKey: namekey.Of(name), Date: d.Date, Posts: 1})
	}
	return d
}
