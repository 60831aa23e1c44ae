//go:build browser

package webtest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"twical/internal/namekey"
	"twical/internal/published"
	"twical/shared/api"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/memory"
)

// newestPost is on Thursday 12 March 2026, the invented calendar's present day.
var (
	newestPost = time.Date(2026, time.March, 12, 15, 0, 0, 0, time.UTC)
	present    = post.DayOf(newestPost)
)

// desk serves a stored calendar of invented entries, which a test can change.
type desk struct {
	// These make the server drop its connections, or leave them unanswered.
	down, hung atomic.Bool

	t        testing.TB
	address  string
	calendar *published.Calendar
	entries  []calendar.Detail
	ticket   int64
}

// invented returns an entry that is so many days after the present one.
func invented(days int, entity, title, label string, score float64) calendar.Detail {
	key, date := namekey.Of(entity), present+post.Day(days)
	return calendar.Detail{
		Entry: calendar.Entry{
			ID: fmt.Sprintf("%s%d", key[:min(len(key), 14)], date), Entity: entity, Title: title, Phrase: "plays", Type: label, TypeProbability: 0.96,
			Score: score, Confidence: 0.9, Status: calendar.Scheduled, Posts: 43, Authors: 40, Lang: "en",
		},
		Date: date, Pairs: []calendar.Pair{{EntityKey: key, Date: date, Posts: 43}},
	}
}

func inventedPosts(n int) (posts []calendar.Evidence) {
	for i := range n {
		posts = append(posts, calendar.Evidence{
			ID: fmt.Sprint(i), CreatedAt: newestPost, URL: "https://example.com/post", Text: fmt.Sprintf("Blue Atlas &amp; friends on Friday, says fan %d", i),
		})
	}
	return posts
}

func inventedEntries() []calendar.Detail {
	concert := invented(1, "Blue Atlas", "Blue Atlas concert at Harbor Hall", "Concert", 90)
	concert.Time, concert.Offset, concert.Place, concert.Evidence = "20:00", "-04:00", "Harbor Hall", inventedPosts(5)
	concert.Authors, concert.UnknownAuthors = 43, 43
	concert.Phrases = []calendar.PhraseCount{{Phrase: "said", Posts: 50}}
	concert.Mentions = []calendar.DayCount{{Date: present, Posts: 3}, {Date: present + 1, Posts: 43}}
	concert.Reasons = []calendar.Reason{{Text: "Many people give the date", Weight: 2}, {Text: "Some name another day", Weight: -1}}

	fair := invented(2, "Larkspur Fair", "Larkspur Fair opens", "Exhibit", 99)
	fair.Until = new(present + 4)
	cancelled := invented(0, "Corvid Derby", "Corvid Derby race", "Sports", 80)
	cancelled.Status = calendar.Cancelled
	postponed := invented(0, "Hallowell Trial", "Hallowell Trial begins", "VideoGameRelease", 70)
	postponed.Status = calendar.Postponed
	moved := invented(0, "Quill Awards", "Quill Awards ceremony", "Concert", 60)
	moved.Status, moved.PreviousDate = calendar.Rescheduled, new(present-2)
	doubtful := invented(0, "Rumour Mill", "Rumour Mill reunion", "Concert", 95)
	doubtful.Confidence = 0.2
	long := invented(3, "Thiruvananthapuram", "Thiruvananthapuram Commemoration", "VideoGameRelease", 50)

	entries := []calendar.Detail{
		concert, fair, cancelled, postponed, moved, doubtful, long,
		invented(-3, "Salt Almanac", "Salt Almanac reading", "Exhibit", 40),
		invented(25, "Starfall Harbor", "Starfall Harbor opens in cinemas", "Movie", 120),
		invented(-100, "Blue Atlas", "Blue Atlas winter show", "Concert", 30),
		invented(500, "Blue Atlas", "Blue Atlas farewell", "Concert", 30),
		invented(200, "Juniper Tide", "Juniper Tide tour", "Concert", 30),
	}
	for day := range 7 {
		for i, club := range strings.Fields("Alder Birch Cedar Dogwood Elm Fir Gorse Hazel Ivy Juneberry") {
			name := club + " " + strings.Fields("Rovers United Foxes Herons Miners Town City")[day]
			entries = append(entries, invented(day, name, name+" play at home", "Sports", float64(20-i)))
		}
	}
	return entries
}

func newDesk(t testing.TB, options api.Options) *desk {
	d := &desk{t: t, calendar: published.Open(memory.New().Bucket), entries: inventedEntries()}
	d.calendar.ListPosts = func(context.Context, string, []calendar.Pair, string, int) (calendar.PostPage, error) {
		return calendar.PostPage{Posts: inventedPosts(43)}, nil
	}
	d.publish()
	server := httptest.NewServer(d.breakable(api.New(d.calendar, options)))
	t.Cleanup(server.Close)
	d.address = server.URL + "/"
	return d
}

// openDesk serves the invented calendar, and opens a place of it.
func openDesk(b *tab, hash string, options api.Options) *desk {
	b.t.Helper()
	d := newDesk(b.t, options)
	b.t.Cleanup(func() { b.do(leave) })
	b.open(d.address + hash)
	b.until(loaded)
	return d
}

func (d *desk) entry(title string) *calendar.Detail {
	return &d.entries[slices.IndexFunc(d.entries, func(e calendar.Detail) bool { return e.Title == title })]
}

// publish adds entries, and publishes all as they now stand.
func (d *desk) publish(more ...calendar.Detail) {
	d.entries = append(d.entries, more...)
	byDate := map[post.Day][]calendar.Detail{}
	for _, e := range d.entries {
		byDate[e.Date] = append(byDate[e.Date], e)
	}
	var drafts []published.Draft
	for date, details := range byDate {
		slices.SortStableFunc(details, func(a, b calendar.Detail) int { return int(b.Score - a.Score) })
		drafts = append(drafts, published.Draft{Date: date, Details: details})
	}
	slices.SortFunc(drafts, func(a, b published.Draft) int { return int(a.Date - b.Date) })
	overview := published.Overview{Posts: 1000 + d.ticket, Newest: newestPost, Anchor: newestPost, Published: time.Now()}
	for _, label := range []string{"Concert", "Exhibit", "Movie", "Sports", "VideoGameRelease"} {
		overview.Types = append(overview.Types, calendar.Type{Label: label, Share: 0.2, Phrases: []string{"plays"}})
	}
	d.ticket++
	w := published.Writer{Calendar: d.calendar, Ticket: d.ticket, Now: time.Now()}
	if d.ticket == 1 { // changes are timed to the second, and these must be older than the first visit
		w.Now = w.Now.Add(-time.Minute)
	}
	_, err := w.Publish(d.t.Context(), drafts)
	must(d.t, err)
	must(d.t, w.Finish(d.t.Context(), overview, true))
}

// blankPath is an empty page that shares the calendar's storage in the browser.
const blankPath = "blank"

func (d *desk) breakable(handler http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/"+blankPath:
			fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`)
			return
		case d.hung.Load():
			select {
			case <-r.Context().Done():
			case <-d.t.Context().Done():
			}
			fallthrough
		case d.down.Load():
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}
}
