package published

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
	"twical/shared/store/storetest"
)

// The random calendars span two pages of the directory.
var firstRandomDay = (march>>pageShift+1)<<pageShift - 3

const randomDays = 6

var seeds = flag.Uint64("seeds", 10, "how many random calendars the test of the changes runs")

func pickOne[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// randomRanking deals a few names and dates out to entries, so that from one ranking to the next
// they come, go, merge, split and move.
func randomRanking(random *rand.Rand) []calendar.Detail {
	var details []calendar.Detail
	for _, i := range random.Perm(3 * randomDays) {
		entity, date, posts := []string{"Voss", "Kell", "Blue Otters"}[i%3], firstRandomDay+post.Day(i/3), 1+random.IntN(20)
		switch n := random.IntN(10); {
		case n < 2:
		case n < 4 && len(details) > 0:
			with(entity, date, posts)(&details[random.IntN(len(details))])
		default:
			d := ranked(entity, date, posts, sure(pickOne(random, 0.2, 0.45, 0.55, 0.9)))
			d.Score += random.Float64()
			switch random.IntN(10) {
			case 0:
				d.Status = calendar.Cancelled
			case 1:
				movedFrom(date - 2)(&d)
			case 2:
				d.Until = new(date + 3)
			case 3:
				d.Type = "Sports"
			}
			details = append(details, d)
		}
	}
	return details
}

func randomEdit(random *rand.Rand, ids []string) calendar.Edit {
	return pickOne(random,
		calendar.Edit{Hide: true}, calendar.Edit{Confirm: true}, calendar.Edit{Undo: true}, calendar.Edit{Undo: true},
		calendar.Edit{MergeInto: pickOne(random, ids...)}, calendar.Edit{Entity: new("Quill")},
		calendar.Edit{Date: new(firstRandomDay + post.Day(random.IntN(20)-10))}, calendar.Edit{Status: new(calendar.Postponed)})
}

func randomQuery(random *rand.Rand) calendar.Query {
	from := firstRandomDay + post.Day(random.IntN(12)-4)
	return calendar.Query{
		From: from, To: from + post.Day(random.IntN(12)-1), Top: random.IntN(3), Best: pickOne(random, 0, 0, 3),
		Type: pickOne(random, "", "", "sports"), Search: pickOne(random, "", "", "ott"), Status: pickOne(random, "", "", "cancelled"),
		MinConfidence: pickOne(random, 0, 0.5), Entities: pickOne(random, nil, []string{"#BlueOtters", "kell"}),
	}
}

func asJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestQueriesAreAnsweredAsInMemory(t *testing.T) {
	for seed := range uint64(20) {
		random, d := rand.New(rand.NewPCG(seed, 1)), newDesk(t)
		details := randomRanking(random)
		d.publish(details...)
		for i := range details {
			e := &details[i]
			if e.FirstSeen, e.Updated, e.Revision = d.now, d.now, 1; i%5 == 0 && e.Until == nil && e.PreviousDate == nil {
				e.Date, e.Revision, e.Edited = e.Date+post.Day(pickOne(random, -70, -2, 1, 4)), 2, true
				d.edit(e.ID, calendar.Edit{Date: &e.Date})
			}
		}
		oracle := calendar.NewMemory(details, nil, calendar.Status{})
		for range 50 {
			q := randomQuery(random)
			got, err := d.Events(t.Context(), q)
			want, _ := oracle.Events(t.Context(), q)
			if d.must(err); asJSON(t, got) != asJSON(t, want) {
				t.Fatalf("seed %d, %+v:\n got %s\nwant %s", seed, q, asJSON(t, got), asJSON(t, want))
			}
		}
		for _, want := range details {
			if got, err := d.Entry(t.Context(), want.ID); err != nil || asJSON(t, got) != asJSON(t, want) {
				t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, asJSON(t, got), asJSON(t, want))
			}
		}
		got, _ := d.Status(t.Context())
		if want, _ := oracle.Status(t.Context()); *got.FirstDay != *want.FirstDay || *got.LastDay != *want.LastDay {
			t.Errorf("seed %d: the days run from %s to %s, want %s to %s", seed, got.FirstDay, got.LastDay, want.FirstDay, want.LastDay)
		}
	}
}

func TestDaysPublishedInAnyOrderEndWithTheRankedEntries(t *testing.T) {
	for seed := range uint64(50) {
		random, d := rand.New(rand.NewPCG(seed, 3)), newDesk(t)
		for range 4 {
			details := randomRanking(random)
			drafts := d.wholeCalendar(details)
			random.Shuffle(len(drafts), func(i, j int) { drafts[i], drafts[j] = drafts[j], drafts[i] })
			d.expect(drafts)
			for some := range slices.Chunk(drafts, 1+random.IntN(3)) {
				d.publishDrafts(some...)
			}
			d.settle()
			got := convert(d.entries(everything), gist)
			want := convert(details, func(e calendar.Detail) string { return gist(calendar.DatedEntry{Entry: e.Entry, Date: e.Date}) })
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Fatalf("seed %d:\n got %q\nwant %q", seed, got, want)
			}
		}
	}
}

// client knows a calendar only by its changes.
type client struct {
	query   calendar.Query
	cursor  string
	entries map[string]string
}

func gist(e calendar.DatedEntry) string { return fmt.Sprint(e.Entity, " ", e.Date, " ", e.Status) }

func (c *client) wantSameAsEvents(d *desk) {
	d.t.Helper()
	for _, change := range d.follow(c.query, &c.cursor) {
		switch c.entries[change.Entry.ID] = gist(change.Entry); change.Kind {
		case calendar.ChangeRemoved:
			delete(c.entries, change.Entry.ID)
		case calendar.ChangeMerged:
			delete(c.entries, change.Before.ID)
		default:
		}
	}
	want := map[string]string{}
	for _, e := range d.entries(c.query) {
		want[e.ID] = gist(e)
	}
	if !maps.Equal(c.entries, want) {
		d.t.Fatalf("at confidence %v the client has\n%v, and the calendar\n%v", c.query.MinConfidence, c.entries, want)
	}
}

// unreliable returns a bucket whose calls fail in every way, and between which others act.
func unreliable(s store.Store, random *rand.Rand, others func()) store.Bucket {
	turn := make(chan bool, 1)
	return storetest.Faulty(s, func(call storetest.Call) storetest.Fault {
		turn <- true
		defer func() { <-turn }()
		if random.IntN(12) == 0 {
			others()
		}
		if !call.Write || random.IntN(4) > 0 {
			return storetest.NoFault
		}
		return pickOne(random, storetest.Refused, storetest.Partial, storetest.ReplyLost, storetest.Resent)
	}).Bucket
}

func TestAClientOfTheChangesEndsEachDayWithTheCalendar(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { runRandomDays(t, rand.New(rand.NewPCG(seed, 2))) })
	}
}

func runRandomDays(t *testing.T, random *rand.Rand) {
	s := memory.New()
	d, ids := deskOn(t, s.Bucket), []string{"0"}
	edit := func(c *Calendar) {
		_, err := c.Edit(t.Context(), pickOne(random, ids...), randomEdit(random, ids))
		if err != nil && !slices.ContainsFunc([]error{calendar.ErrBadEdit, calendar.ErrNotFound, storetest.ErrInjected}, func(e error) bool { return errors.Is(err, e) }) {
			t.Error(err)
		}
	}
	faulty := deskOn(t, unreliable(s, random, func() { edit(d.Calendar) })).Calendar
	clients := []*client{{query: briefing, entries: map[string]string{}}, {query: everything, entries: map[string]string{}}}
	for range 6 {
		for range 2 {
			drafts := d.wholeCalendar(randomRanking(random))
			for i := range drafts {
				drafts[i].Retracted = random.IntN(4) == 0
			}
			random.Shuffle(len(drafts), func(i, j int) { drafts[i], drafts[j] = drafts[j], drafts[i] })
			d.expect(drafts)
			for some := range slices.Chunk(drafts, pickOne(random, 2, 10)) {
				w := d.writer()
				w.Calendar = faulty
				if _, err := w.Publish(t.Context(), some); errors.Is(err, storetest.ErrInjected) {
					d.publishDrafts(some...)
				} else {
					d.must(err)
				}
			}
			for _, e := range d.entries(everything) {
				ids = append(ids, e.ID)
			}
			edit(faulty)
			d.settle()
			clients[1].wantSameAsEvents(d)
		}
		d.now = d.now.Add(24 * time.Hour)
		d.settle()
		d.must(d.Check(t.Context()))
		clients[0].wantSameAsEvents(d)
		for _, e := range d.entries(everything) {
			d.wantResolves(e.ID, e.ID)
		}
	}
	snapshot, err := d.latest(t.Context())
	d.must(err)
	used, err := snapshot.objectNames(t.Context())
	stored, listErr := s.Bucket.List(t.Context(), "")
	if d.must(cmp.Or(err, listErr)); !slices.Equal(append(used, rootName), stored) {
		t.Errorf("the bucket holds %v, of which %v are in use", stored, used)
	}
}
