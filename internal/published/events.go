package published

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"unsafe"

	"twical/internal/entry"
	"twical/shared/calendar"
	"twical/shared/post"
)

// listing holds a stored day's visible entries by the day on which they begin. Only an editor's
// re-dating makes that more than one day.
//
// A query drops most entries, so their evidence is still encoded: each has one Evidence, whose Text
// holds the bytes of them all. unpack mends that.
type listing map[post.Day][]calendar.Entry

func (s *snapshot) listing(ctx context.Context, ref dayRef) (listing, error) {
	return cached(ctx, s.cache, "listing/"+ref.Date.String(), ref.Stamp, func() (listing, int, error) {
		var rows []row
		size, err := s.dayPart(ctx, ref, func(o *dayObject) []byte { return o.Listing }, &rows)
		l, packed := listing{ref.Date: make([]calendar.Entry, 0, len(rows))}, make([]calendar.Evidence, len(rows))
		for i := range rows {
			r := &rows[i]
			packed[i].Text, r.Entry.Evidence = string(r.Evidence), packed[i:i+1]
			l[r.Date] = append(l[r.Date], r.Entry)
		}
		return l, size + len(rows)*int(unsafe.Sizeof(calendar.Entry{})+unsafe.Sizeof(calendar.Evidence{})), err
	})
}

// unpack turns a copy of a listing's entry into one that the caller owns.
func unpack(e *calendar.Entry) (err error) {
	packed := e.Evidence[0].Text
	e.Evidence = nil
	*e = entry.Clone(*e)
	e.Evidence, err = decodeEvidence([]byte(packed))
	return err
}

// Events implements calendar.Reader.
func (c *Calendar) Events(ctx context.Context, q calendar.Query) (calendar.Calendar, error) {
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
	picker, waiting := q.Picker(), listing{}
	addBefore := func(end post.Day) {
		for _, date := range slices.Sorted(maps.Keys(waiting)) {
			if date < end {
				picker.Add(calendar.Day{Date: date, Entries: waiting[date]})
				delete(waiting, date)
			}
		}
	}
	for some := range slices.Chunk(days, 2*parallelLoads) {
		listings, err := loadAll(some, func(ref dayRef) (listing, error) { return s.listing(ctx, ref) })
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return calendar.Calendar{}, err
		}
		for i, l := range listings {
			addBefore(some[i].Contents.First)
			for date, entries := range l {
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
