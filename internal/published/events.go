package published

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"twical/internal/entry"
	"twical/shared/calendar"
	"twical/shared/post"
)

// Events implements calendar.Reader.
func (c *Calendar) Events(ctx context.Context, q calendar.Query) (calendar.Calendar, error) {
	c, err := c.serving(ctx)
	if err != nil {
		return calendar.Calendar{}, err
	}
	found, err := read(ctx, c, func(s *snapshot) (calendar.Calendar, error) { return s.pick(ctx, q) })
	if err != nil {
		return calendar.Calendar{}, err
	}
	_, err = loadAll(found.Days, func(day calendar.Day) (_ struct{}, err error) {
		for i := 0; i < len(day.Entries) && err == nil; i++ {
			err = unpack(&day.Entries[i])
		}
		return struct{}{}, cmp.Or(err, ctx.Err())
	})
	return found, err
}

// pick answers a query. However long its range, it holds only a few days' listings at a time.
func (s *snapshot) pick(ctx context.Context, q calendar.Query) (calendar.Calendar, error) {
	days, err := s.daysWhere(ctx, func(c contents) bool { return c.Visible && c.First <= q.To && c.LastEnd >= q.From })
	if err != nil {
		return calendar.Calendar{}, err
	}
	// In this order, no later listing has an entry that begins before the next one's First.
	slices.SortStableFunc(days, func(a, b dayRef) int { return cmp.Compare(a.Contents.First, b.Contents.First) })
	picker, watched, waiting := q.Picker(), entry.HashSet(q.Entities), map[post.Day][]calendar.Entry{}
	addBefore := func(end post.Day) {
		for _, date := range slices.Sorted(maps.Keys(waiting)) {
			if date < end {
				picker.Add(calendar.Day{Date: date, Entries: waiting[date]})
				delete(waiting, date)
			}
		}
	}
	for some := range slices.Chunk(days, 2*parallelLoads) {
		listings, err := loadAll(some, func(ref dayRef) (*listing, error) {
			if len(watched) > 0 {
				return s.watchedListing(ctx, ref, watched)
			}
			return s.listing(ctx, ref)
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return calendar.Calendar{}, err
		}
		for i, l := range listings {
			addBefore(some[i].Contents.First)
			for date, entries := range l.entries {
				if len(waiting[date]) > 0 {
					entries = slices.Concat(waiting[date], entries)
				}
				waiting[date] = entries
			}
		}
	}
	addBefore(calendar.MaxDay + 1)
	return picker.Calendar(), nil
}
