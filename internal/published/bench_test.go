//go:build unix

package published

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"twical/shared/api"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/sqlite"
)

// Ten million posts in a year are 27,000 a day, which make about a hundred entries.
const (
	yearDays    = 365
	entriesADay = 100
	yearNames   = 20_000
)

func syntheticWord(n int) string {
	syllables := strings.Fields("ka lo mi ren tas vu no bel shi dor fa gim hu jan pe qua")
	return syllables[n&15] + syllables[n>>4&15] + syllables[n>>8&15] + syllables[n>>12&15]
}

func syntheticName(n int) string {
	return "V" + syntheticWord(n) + " K" + syntheticWord(n/7)
}

// syntheticDay returns entries of the size that real ones have.
func syntheticDay(random *rand.Rand, date post.Day) Draft {
	draft := Draft{Date: date}
	for i, n := range random.Perm(yearNames)[:entriesADay] {
		d := ranked(syntheticName(n), date, 2*(entriesADay-i), sure(0.9-0.8*float64(i)/entriesADay))
		d.Aliases = []string{"#" + strings.ReplaceAll(d.Entity, " ", "")}
		with(syntheticName(yearNames+random.IntN(yearNames)), date, 1)(&d)
		d.Evidence = nil
		for j := range 5 {
			text := d.Entity
			for range 14 {
				text += " " + syntheticWord(random.IntN(1<<16))
			}
			id := fmt.Sprint(random.Int64())
			d.Evidence = append(d.Evidence, calendar.Evidence{ID: id, Source: "x", CreatedAt: date.Time(), URL: "https://x.com/i/status/" + id, Text: text, Key: random.Uint64()})
			d.Mentions = append(d.Mentions, calendar.DayCount{Date: date + post.Day(j), Posts: j})
			d.Phrases = append(d.Phrases, calendar.PhraseCount{Phrase: syntheticWord(random.IntN(500)), Posts: j})
			d.Reasons = append(d.Reasons, calendar.Reason{Text: "many authors name this day", Weight: random.Float64()})
		}
		draft.Details = append(draft.Details, d)
	}
	return draft
}

func cpuMilliseconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

// syntheticYear returns a SQLite store with a year of entries, and the drafts that it was made from.
func syntheticYear(b *testing.B) (*desk, []Draft) {
	db, err := sqlite.Create(b.Context(), b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = db.Close() })
	d, random := deskOn(b, db.Store().Bucket), rand.New(rand.NewPCG(1, 1))
	var drafts []Draft
	for i := range post.Day(yearDays) {
		drafts = append(drafts, syntheticDay(random, march+i))
	}
	for some := range slices.Chunk(drafts, 32) {
		_, err := d.writer().Publish(b.Context(), some)
		d.must(err)
	}
	return d, drafts
}

// BenchmarkManyReaders has 200 clients ask the API for a whole year at once.
func BenchmarkManyReaders(b *testing.B) {
	d, _ := syntheticYear(b)
	server := httptest.NewServer(api.New(Open(d.bucket), api.Options{}))
	defer server.Close()
	url := fmt.Sprintf("%s/v1/events?from=%s&to=%s&top=0&min_confidence=0.5", server.URL, march, march+yearDays)
	var answered atomic.Int64
	for b.Loop() {
		var clients sync.WaitGroup
		for range 200 {
			clients.Go(func() {
				response, err := server.Client().Get(url)
				if err != nil {
					b.Error(err)
					return
				}
				defer response.Body.Close()
				if _, err := io.Copy(io.Discard, response.Body); err == nil && response.StatusCode == http.StatusOK {
					answered.Add(1)
				}
			})
		}
		clients.Wait()
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
	b.ReportMetric(float64(answered.Load())/float64(b.N), "answered/op")
}

// BenchmarkYear times a desk's work. A cold call opens the calendar anew, as a command does; a warm
// one finds it cached, as a server does.
func BenchmarkYear(b *testing.B) {
	d, drafts := syntheticYear(b)
	// The worst page of changes has each on another day.
	scattered := calendar.ChangeQuery{Query: briefing}
	d.follow(briefing, &scattered.Cursor)
	for i := range defaultPage {
		drafts[3*i].Details[0].Status = calendar.Cancelled
		_, err := d.writer().Publish(b.Context(), drafts[3*i:3*i+1])
		d.must(err)
	}
	year := calendar.Query{From: march, To: march + yearDays, MinConfidence: 0.5}
	watch := year
	for i := range 1000 {
		watch.Entities = append(watch.Entities, syntheticName(i*(yearNames/1000)))
	}
	id, edits := drafts[200].Details[0].ID, 0
	events := func(q calendar.Query) func(*Calendar) (int, error) {
		return func(c *Calendar) (n int, err error) {
			found, err := c.Events(b.Context(), q)
			for _, day := range found.Days {
				n += len(day.Entries)
			}
			return n, err
		}
	}
	changes := func(q calendar.ChangeQuery) func(*Calendar) (int, error) {
		return func(c *Calendar) (int, error) {
			page, err := c.Changes(b.Context(), q)
			return len(page.Changes), err
		}
	}
	for _, job := range []struct {
		name string
		run  func(*Calendar) (int, error)
	}{
		{"week", events(calendar.Query{From: march + 100, To: march + 106, Top: 5})},
		{"watch list", events(watch)},
		{"whole year", events(year)},
		{"changes", changes(calendar.ChangeQuery{Query: briefing})},
		{"scattered changes", changes(scattered)},
		{"edit", func(c *Calendar) (int, error) {
			edits, c.Now = edits+1, d.Now
			if _, err := c.Edit(b.Context(), id, calendar.Edit{Title: new(fmt.Sprint("Title ", edits))}); err != nil {
				return 0, err
			}
			return events(calendar.Query{From: march + 200, To: march + 200, Top: 1})(c)
		}},
		{"publish a fortnight", func(c *Calendar) (int, error) {
			for _, draft := range drafts[:14] {
				draft.Details[0].Posts++
			}
			w := d.writer()
			w.Calendar = c
			return w.Publish(b.Context(), drafts[:14])
		}},
	} {
		for _, cache := range []string{"cold", "warm"} {
			b.Run(job.name+"/"+cache, func(b *testing.B) {
				c := Open(d.bucket)
				n, err := job.run(c)
				runtime.GC()
				start := cpuMilliseconds()
				for b.Loop() && err == nil {
					if cache == "cold" {
						c = Open(d.bucket)
					}
					n, err = job.run(c)
				}
				if err != nil || n == 0 {
					b.Fatalf("%d results, %v", n, err)
				}
				b.ReportMetric((cpuMilliseconds()-start)/float64(b.N), "cpu-ms/op")
				b.ReportMetric(float64(n), "results")
				b.ReportMetric(float64(c.cache.bytes)/1e6, "cache-MB")
			})
		}
	}
}
