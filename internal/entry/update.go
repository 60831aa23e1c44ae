package entry

import (
	"maps"
	"slices"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

// Update is one commit's work on some days. It changes their records in place, and then tells what
// changed for readers.
type Update struct {
	Now    time.Time
	Hidden Hidden

	days       map[post.Day]*Day
	home       map[*Record]post.Day
	before     map[*Record]*state
	mergedInto map[*Record]*Record
	toScrub    []*Record
}

// state is a record as it was when the update first touched it.
type state struct {
	home       post.Day
	shown      *calendar.DatedEntry // nil if it was not followed
	correction calendar.Edit
	announced  bool
}

// NewUpdate returns an update that holds no days yet.
func NewUpdate(now time.Time, hidden Hidden) *Update {
	return &Update{
		Now: now.UTC().Truncate(time.Second), Hidden: hidden, days: map[post.Day]*Day{},
		home: map[*Record]post.Day{}, before: map[*Record]*state{}, mergedInto: map[*Record]*Record{},
	}
}

// Hold adds a day to the update.
func (u *Update) Hold(day *Day) {
	u.days[day.Date] = day
	for _, r := range day.Records {
		u.home[r] = day.Date
	}
}

// Day returns the held day of that date, or nil.
func (u *Update) Day(date post.Day) *Day { return u.days[date] }

// Days returns the held days, in order.
func (u *Update) Days() []*Day {
	days := make([]*Day, 0, len(u.days))
	for _, date := range slices.Sorted(maps.Keys(u.days)) {
		days = append(days, u.days[date])
	}
	return days
}

// Home returns the day that holds a record.
func (u *Update) Home(r *Record) post.Day { return u.home[r] }

func (u *Update) records() []*Record {
	var all []*Record
	for _, day := range u.Days() {
		all = append(all, day.Records...)
	}
	return all
}

// touch notes a record's state. It must be called before the record is changed.
func (u *Update) touch(r *Record) {
	if u.before[r] == nil {
		u.before[r] = &state{home: u.home[r], shown: u.shown(r), correction: r.Correction, announced: r.Announced}
	}
}

func (u *Update) shown(r *Record) *calendar.DatedEntry {
	if !r.Followed() {
		return nil
	}
	return new(r.Snapshot(u.home[r]))
}
