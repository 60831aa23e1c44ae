package ledger

import (
	"cmp"
	"context"
	"slices"

	"twical/internal/count"
	"twical/internal/mention"
	"twical/internal/pipeline/internal/tree"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
)

// DayInfo describes a date as it was when last counted, in all languages.
type DayInfo struct {
	Date post.Day `cbor:"-"`
	// Posts and Mentions, which counts each post's entities, are estimates if the day is sampled.
	Posts    int64 `cbor:"1,keyasint,omitempty"`
	Mentions int64 `cbor:"2,keyasint,omitempty"`
	// KeepUntil is the last horizon at which the day still has all these posts.
	KeepUntil post.Day `cbor:"3,keyasint,omitempty"`
	// FrozenWith is the Mentions that the day's frozen entries were made from, or 0 if it is not frozen.
	FrozenWith int64 `cbor:"4,keyasint,omitempty"`
	// Listed says that the day's shortlists are stored.
	Listed bool `cbor:"5,keyasint,omitempty"`
}

// ReadDays reads the list of days, a few bytes for each, which Days and Day need after every Sync.
func (l *Ledger) ReadDays(ctx context.Context) error {
	l.storeDays()
	l.days = []DayInfo{}
	return l.tree.Scan(ctx, dayList, tree.After(dayList), func(row *tree.Row) error {
		l.days = append(l.days, DayInfo{Date: dateOf(row.Key)})
		return decodeRow(row, &l.days[len(l.days)-1])
	})
}

func (l *Ledger) findDay(date post.Day) (int, bool) {
	return slices.BinarySearchFunc(l.days, date, func(d DayInfo, date post.Day) int { return cmp.Compare(d.Date, date) })
}

// Days returns the counted and the frozen days from one date to another, both included. The list is valid until SetDay.
func (l *Ledger) Days(first, last post.Day) []DayInfo {
	from, _ := l.findDay(first)
	to, found := l.findDay(last)
	if found {
		to++
	}
	return l.days[from:max(from, to)]
}

// Day returns one date's DayInfo, which is empty if the date has neither posts nor frozen entries.
func (l *Ledger) Day(date post.Day) DayInfo {
	if i, found := l.findDay(date); found {
		return l.days[i]
	}
	return DayInfo{Date: date}
}

func (d DayInfo) exists() bool { return d.Posts+d.FrozenWith > 0 }

// SetDay changes a DayInfo.
func (l *Ledger) SetDay(info DayInfo) {
	i, found := l.findDay(info.Date)
	if l.changedDays[info.Date] = info; found {
		l.days = slices.Delete(l.days, i, i+1)
	}
	if info.exists() {
		l.days = slices.Insert(l.days, i, info)
	}
}

func (l *Ledger) storeDays() {
	var rows []tree.Row
	for date, info := range l.changedDays {
		if rows = append(rows, tree.Row{Key: dateKey(dayList, date)}); info.exists() {
			rows[len(rows)-1].Value = schema.Encode(info)
		}
	}
	l.tree.Apply(rows)
	clear(l.changedDays)
}

// Summaries returns a date's summaries by language, or nil if none are stored.
func (l *Ledger) Summaries(ctx context.Context, date post.Day) (all map[string]*count.Summary, err error) {
	_, err = l.get(ctx, dateKey(summaries, date), &all)
	return all, err
}

// SetSummaries stores a date's summaries, or drops them if there are none.
func (l *Ledger) SetSummaries(date post.Day, all map[string]*count.Summary) {
	l.set(dateKey(summaries, date), all, len(all) > 0)
}

// Shortlists returns a date's shortlists, or nil if none are stored.
func (l *Ledger) Shortlists(ctx context.Context, date post.Day) (lists []count.Shortlist, err error) {
	_, err = l.get(ctx, dateKey(shortlists, date), &lists)
	for i := range lists {
		lists[i].ShareRecords()
	}
	return lists, err
}

// EncodeShortlists returns what SetShortlists takes. It is a separate step so that several days can be encoded in
// parallel.
func EncodeShortlists(lists []count.Shortlist) []byte { return schema.Encode(lists) }

// SetShortlists stores a date's shortlists, or drops them if they are nil.
func (l *Ledger) SetShortlists(date post.Day, encoded []byte) {
	l.tree.Apply([]tree.Row{{Key: dateKey(shortlists, date), Value: encoded, Erases: true}})
}

func (l *Ledger) get(ctx context.Context, key string, value any) (found bool, err error) {
	rows, err := l.tree.Lookup(ctx, key)
	if err != nil || len(rows) == 0 {
		return false, err
	}
	return true, decodeRow(&rows[0], value)
}

// set stores a value, or deletes the row unless keep is set. Either way the earlier value is purged, since it may
// have names from posts that have since been taken back.
func (l *Ledger) set(key string, value any, keep bool) {
	row := tree.Erase(key)
	if keep {
		row.Value = schema.Encode(value)
	}
	l.tree.Apply([]tree.Row{row})
}

// evidenceRows returns the days' rows of the posts that some entries show. datesOf says where to look.
func (l *Ledger) evidenceRows(ctx context.Context, details []calendar.Detail, datesOf func(*calendar.Detail) []post.Day) ([]tree.Row, error) {
	var keys []string
	for i := range details {
		for _, date := range datesOf(&details[i]) {
			for _, e := range details[i].Evidence {
				keys = append(keys, recordKey(date, details[i].Lang, e.ID, mention.PostKey(e.Key)))
			}
		}
	}
	return l.lookupContent(ctx, keys)
}

// leadDate is the day from which the ranker takes an entry's evidence.
func leadDate(d *calendar.Detail) []post.Day { return []post.Day{d.Pairs[0].Date} }

func allDates(d *calendar.Detail) []post.Day {
	dates := []post.Day{d.Date}
	for _, pair := range d.Pairs {
		if !slices.Contains(dates, pair.Date) {
			dates = append(dates, pair.Date)
		}
	}
	return dates
}

// Texts returns the texts of the posts that some newly ranked entries show, by their keys. A post that has
// been taken back has none.
func (l *Ledger) Texts(ctx context.Context, details []calendar.Detail) (map[mention.PostKey]mention.Text, error) {
	rows, err := l.evidenceRows(ctx, details, leadDate)
	texts := make(map[mention.PostKey]mention.Text, len(rows))
	var r mention.Record
	for i := 0; i < len(rows) && err == nil; i++ {
		var text mention.Text
		if text, err = readText(&rows[i], &r); text.Body != "" {
			texts[r.Key()] = text
		}
	}
	return texts, err
}
