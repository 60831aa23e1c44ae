package published

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/internal/wire"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
)

// Reader is the calendar.Reader of a table. It only ever calls Get and Query.
type Reader struct {
	// BacklogMaxAge is how long Status may repeat its count of waiting deltas. DynamoDB charges
	// for counting them as for reading them.
	BacklogMaxAge time.Duration

	table   store.Table
	backlog atomic.Pointer[backlog]
}

type backlog struct {
	deltas    int
	countedAt time.Time
}

// NewReader returns the Reader of a table.
func NewReader(table store.Table) *Reader { return &Reader{table: table} }

// maxRereads is how often an answer starts over because a publish replaced what it was reading.
const maxRereads = 8

func rereading[T any](read func() (T, error)) (T, error) {
	value, err := read()
	for range maxRereads {
		if errors.Is(err, store.ErrNotFound) {
			value, err = read()
		}
	}
	return value, err
}

// Events implements calendar.Reader.
func (r *Reader) Events(ctx context.Context, q calendar.Query) (calendar.Calendar, error) {
	q.From, q.To = max(q.From, calendar.MinDay), min(q.To, calendar.MaxDay)
	if q.From > q.To {
		return calendar.Calendar{Days: []calendar.Day{}}, nil
	}
	if q.Top > 0 && q.Top <= headDepth && q.Type == "" && q.Search == "" && q.MinAuthors <= 0 {
		if days, enough, err := r.fromHeads(ctx, q); enough || err != nil {
			return calendar.Calendar{Days: days}, err
		}
	}
	// A long answer is read in parts, so that a publish makes only one of them start over.
	dates, err := r.span(ctx, q)
	days := []calendar.Day{}
	for i := 0; i < len(dates) && err == nil; i++ {
		var part []calendar.Day
		q.From, q.To = dates[i][0], dates[i][1]
		part, err = rereading(func() ([]calendar.Day, error) { return r.fromIndexes(ctx, q) })
		days = append(days, part...)
	}
	return calendar.Calendar{Days: days}, err
}

// partDays is the most days that are read together from their indexes.
const partDays = 32

// span cuts a query's range into parts, each a first and a last day.
func (r *Reader) span(ctx context.Context, q calendar.Query) (parts [][2]post.Day, err error) {
	if q.To-q.From < calendar.MaxDays {
		for from := q.From; from <= q.To; from += partDays {
			parts = append(parts, [2]post.Day{from, min(from+partDays-1, q.To)})
		}
		return parts, nil
	}
	dates, err := Dates(ctx, r.table)
	dates = slices.DeleteFunc(dates, func(date post.Day) bool { return date < q.From || date > q.To })
	for part := range slices.Chunk(dates, partDays) {
		parts = append(parts, [2]post.Day{part[0], part[len(part)-1]})
	}
	return parts, err
}

func (r *Reader) query(ctx context.Context, group string, q calendar.Query) ([]store.Item, error) {
	return r.table.Query(ctx, store.Range{Group: group, From: q.From.String(), To: q.To.String()})
}

// fromHeads answers with one query, unless a day's head is not deep enough.
func (r *Reader) fromHeads(ctx context.Context, q calendar.Query) (days []calendar.Day, enough bool, err error) {
	items, err := r.query(ctx, headGroup, q)
	if err != nil {
		return nil, false, err
	}
	picker := q.Picker()
	for _, item := range items {
		var h head
		if err := decode(item, wire.Head, h.code); err != nil || h.depth >= 0 && h.depth < q.Top {
			return nil, false, err
		}
		picker.Add(calendar.Day{Date: h.date, Entries: h.entries})
	}
	return picker.Calendar().Days, true, nil
}

func (r *Reader) fromIndexes(ctx context.Context, q calendar.Query) (days []calendar.Day, err error) {
	items, err := r.query(ctx, indexGroup, q)
	if err != nil {
		return nil, err
	}
	var picked []*row
	var keys []store.Key
	filter := q.Filter()
	for _, item := range items {
		var x index
		if err := decode(item, wire.Index, x.code); err != nil {
			return nil, err
		}
		for i, found := 0, 0; i < len(x.rows) && (q.Top <= 0 || found < q.Top); i++ {
			row := &x.rows[i]
			entry := calendar.Entry{Entity: row.entity, Related: row.related, Type: row.label, Lang: row.lang, Authors: row.authors}
			if row.hidden == 0 && filter.Match(&entry) {
				picked, keys, found = append(picked, row), append(keys, row.key(x.date)), found+1
			}
		}
	}
	details, err := readEntries(ctx, r.table, keys)
	for i, d := range details {
		if len(days) == 0 || days[len(days)-1].Date != d.Date {
			days = append(days, calendar.Day{Date: d.Date})
		}
		day := &days[len(days)-1]
		day.Entries = append(day.Entries, picked[i].shown(d.Entry))
	}
	return days, err
}

// shown returns the row's entry with what only the row knows.
func (r *row) shown(e calendar.Entry) calendar.Entry {
	e.Score, e.Related = r.score, r.related
	return e
}

var idPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9A-Za-z]{1,64}$`) })

// Entry implements calendar.Reader.
func (r *Reader) Entry(ctx context.Context, id string) (calendar.Detail, error) {
	if !idPattern().MatchString(id) {
		return calendar.Detail{}, calendar.ErrNotFound
	}
	pointers, err := r.table.Query(ctx, store.Range{Group: pointerGroup(id)})
	dates := make([]post.Day, len(pointers))
	for i := 0; i < len(pointers) && err == nil; i++ {
		err = decode(pointers[i], wire.Pointer, func(c *wire.Codec) { wire.Int(c, &dates[i]) })
	}
	if err != nil {
		return calendar.Detail{}, err
	}
	return rereading(func() (calendar.Detail, error) { return r.find(ctx, id, dates) })
}

func (r *Reader) find(ctx context.Context, id string, dates []post.Day) (calendar.Detail, error) {
	indexes, err := readIndexes(ctx, r.table, dates)
	if err != nil {
		return calendar.Detail{}, err
	}
	for _, date := range dates {
		for _, row := range indexes[date].rows {
			if row.hidden != 0 || row.id != id && !row.mayHaveMerged(id) {
				continue
			}
			details, err := readEntries(ctx, r.table, []store.Key{row.key(date)})
			if err != nil {
				return calendar.Detail{}, err
			}
			if d := details[0]; d.ID == id || slices.Contains(d.MergedIDs, id) {
				d.Entry = row.shown(d.Entry)
				return d, nil
			}
		}
	}
	return calendar.Detail{}, calendar.ErrNotFound
}

func readOverview(ctx context.Context, table store.Table) (Overview, error) {
	o := Overview{Models: map[string]string{}, Types: []calendar.Type{}, Partitions: 1}
	_, err := wire.LoadItemJSON(ctx, table, overviewKey, wire.Overview, &o)
	return o, err
}

// Types implements calendar.Reader.
func (r *Reader) Types(ctx context.Context) ([]calendar.Type, error) {
	o, err := readOverview(ctx, r.table)
	return o.Types, err
}

// Status implements calendar.Reader.
func (r *Reader) Status(ctx context.Context) (calendar.Status, error) {
	o, err := readOverview(ctx, r.table)
	status := calendar.Status{
		Posts: o.Posts, Skipped: o.Skipped, NewestPost: o.Newest, LastFold: o.Published, Models: o.Models,
		FirstDay: o.FirstDay, LastDay: o.LastDay,
	}
	if err == nil {
		status.Backlog, err = r.countBacklog(ctx, o.Partitions)
	}
	return status, err
}

func (r *Reader) countBacklog(ctx context.Context, partitions int) (int, error) {
	if last := r.backlog.Load(); last != nil && time.Since(last.countedAt) < r.BacklogMaxAge {
		return last.deltas, nil
	}
	count := backlog{countedAt: time.Now()}
	for p := range partitions {
		waiting, err := delta.Backlog(ctx, r.table, p, partitions)
		if err != nil {
			return 0, err
		}
		count.deltas += waiting
	}
	r.backlog.Store(&count)
	return count.deltas, nil
}
