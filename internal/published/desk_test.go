package published

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"twical/internal/namekey"
	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
)

// All names and posts in these tests are invented.

var (
	march      = post.NewDay(2026, time.March, 10)
	everything = calendar.Query{From: calendar.MinDay, To: calendar.MaxDay}
	briefing   = calendar.Query{From: calendar.MinDay, To: calendar.MaxDay, MinConfidence: 0.5}
)

// ranked returns an entry as the ranker would give it.
func ranked(entity string, date post.Day, posts int, more ...func(*calendar.Detail)) calendar.Detail {
	id := xxh3.HashString(entity + date.String())
	d := calendar.Detail{
		Entry: calendar.Entry{
			ID: fmt.Sprintf("%016x", id), Entity: entity, Phrase: "plays", Title: entity + " plays", Type: "Music", Lang: "en",
			Score: float64(posts), Posts: posts, Authors: posts, Confidence: 0.9, Status: calendar.Scheduled, Related: []string{},
			Evidence: []calendar.Evidence{{ID: fmt.Sprint(id), Source: "x", CreatedAt: march.Time(), Text: "off to see " + entity, Key: id}},
		},
		Date: date, Phrases: []calendar.PhraseCount{{Phrase: "plays", Posts: posts}},
		Pairs: []calendar.Pair{{EntityKey: namekey.Of(entity), Date: date, Posts: posts}},
	}
	for _, change := range more {
		change(&d)
	}
	return d
}

// with adds the posts of another name and date to an entry.
func with(entity string, date post.Day, posts int) func(*calendar.Detail) {
	return func(d *calendar.Detail) {
		d.Pairs = append(d.Pairs, calendar.Pair{EntityKey: namekey.Of(entity), Date: date, Posts: posts})
		if d.Posts += posts; entity != d.Entity {
			d.Related = append(d.Related, entity)
		}
	}
}

func sure(confidence float64) func(*calendar.Detail) {
	return func(d *calendar.Detail) { d.Confidence = confidence }
}

func status(s calendar.EventStatus) func(*calendar.Detail) {
	return func(d *calendar.Detail) { d.Status = s }
}

func movedFrom(date post.Day) func(*calendar.Detail) {
	return func(d *calendar.Detail) { d.Status, d.PreviousDate = calendar.Rescheduled, &date }
}

// desk is a calendar under test, with a clock and a reader who follows the briefing.
type desk struct {
	*Calendar
	t      testing.TB
	now    time.Time
	ticket int64
	hidden []string
	stale  map[post.Day]bool
	cursor string
}

func newDesk(t testing.TB) *desk { return deskOn(t, memory.New().Bucket) }

func deskOn(t testing.TB, bucket store.Bucket) *desk {
	d := &desk{t: t, now: march.Time().AddDate(0, 0, -5)}
	d.open(bucket)
	return d
}

func (d *desk) open(bucket store.Bucket) {
	d.Calendar = Open(bucket)
	d.Now = func() time.Time { return d.now }
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) writer() *Writer {
	d.ticket, d.now = d.ticket+1, d.now.Add(time.Minute)
	return &Writer{Calendar: d.Calendar, Ticket: d.ticket, Now: d.now, Hidden: d.hidden, Stale: d.stale}
}

// expect notes that the drafts' days wait to be published.
func (d *desk) expect(drafts []Draft) {
	d.stale = map[post.Day]bool{}
	for _, draft := range drafts {
		d.stale[draft.Date] = true
	}
}

func draftsOf(dates []post.Day, details []calendar.Detail) []Draft {
	byDate := map[post.Day][]calendar.Detail{}
	for _, date := range dates {
		byDate[date] = nil
	}
	for _, detail := range details {
		byDate[detail.Date] = append(byDate[detail.Date], detail)
	}
	return convert(slices.Sorted(maps.Keys(byDate)), func(date post.Day) Draft { return Draft{Date: date, Details: byDate[date]} })
}

func (d *desk) publishDrafts(drafts ...Draft) int {
	d.t.Helper()
	written, err := d.writer().Publish(d.t.Context(), drafts)
	d.must(err)
	d.must(d.Check(d.t.Context()))
	return written
}

func (d *desk) wholeCalendar(details []calendar.Detail) []Draft {
	dates, err := d.Dates(d.t.Context())
	d.must(err)
	return draftsOf(dates, details)
}

// publish makes these the calendar's only entries.
func (d *desk) publish(details ...calendar.Detail) int {
	d.t.Helper()
	return d.publishDrafts(d.wholeCalendar(details)...)
}

// retract is publish after some posts were deleted.
func (d *desk) retract(details ...calendar.Detail) {
	d.t.Helper()
	drafts := d.wholeCalendar(details)
	for i := range drafts {
		drafts[i].Retracted = true
	}
	d.publishDrafts(drafts...)
}

func (d *desk) settle() {
	d.t.Helper()
	d.must(d.writer().Finish(d.t.Context(), Overview{Types: []calendar.Type{{Label: "Sports"}}}, true))
}

func (d *desk) entries(q calendar.Query) (all []calendar.DatedEntry) {
	d.t.Helper()
	found, err := d.Events(d.t.Context(), q)
	d.must(err)
	for _, day := range found.Days {
		for _, e := range day.Entries {
			all = append(all, calendar.DatedEntry{Entry: e, Date: day.Date})
		}
	}
	return all
}

func (d *desk) named(entity string) calendar.DatedEntry {
	d.t.Helper()
	for _, e := range d.entries(everything) {
		if e.Entity == entity {
			return e
		}
	}
	d.t.Fatalf("no entry is named %q", entity)
	return calendar.DatedEntry{}
}

func (d *desk) edit(id string, e calendar.Edit) calendar.Detail {
	d.t.Helper()
	detail, err := d.Edit(d.t.Context(), id, e)
	d.must(err)
	d.must(d.Check(d.t.Context()))
	return detail
}

// follow reads on from a cursor, in small pages.
func (d *desk) follow(q calendar.Query, cursor *string) (all []calendar.Change) {
	d.t.Helper()
	for more := true; more; {
		page, err := d.Changes(d.t.Context(), calendar.ChangeQuery{Query: q, Cursor: *cursor, Limit: 3})
		d.must(err)
		all, *cursor, more = append(all, page.Changes...), page.Next, page.More
	}
	return all
}

func summary(changes []calendar.Change) string {
	return strings.Join(convert(changes, func(c calendar.Change) string {
		return strings.TrimSpace(fmt.Sprint(c.Kind, " ", c.Entry.Entity))
	}), ", ")
}

// wantNews checks what the briefing has told since the last call, and returns it.
func (d *desk) wantNews(want string) []calendar.Change {
	d.t.Helper()
	changes := d.follow(briefing, &d.cursor)
	if got := summary(changes); got != want {
		d.t.Fatalf("the changes are %q, want %q", got, want)
	}
	return changes
}

func (d *desk) wantResolves(id, to string) {
	d.t.Helper()
	if got, err := d.Entry(d.t.Context(), id); err != nil || got.ID != to {
		d.t.Fatalf("%s leads to %q (%v), want %s", id, got.ID, err, to)
	}
}

// stores reports whether any object holds a text, in any letter case.
func (d *desk) stores(text string) bool {
	names, err := d.bucket.List(d.t.Context(), "")
	d.must(err)
	return slices.ContainsFunc(names, func(name string) bool {
		frame, _, err := d.bucket.Get(d.t.Context(), name)
		d.must(err)
		frames := [][]byte{frame}
		if o := (dayObject{}); schema.Unmarshal(dayKind, frame, &o) == nil {
			frames = [][]byte{o.Listing, o.History, o.Records}
		}
		return slices.ContainsFunc(frames, func(frame []byte) bool {
			payload, err := schema.Decompress(frame[2:])
			d.must(err)
			return bytes.Contains(bytes.ToLower(payload), []byte(strings.ToLower(text)))
		})
	})
}
