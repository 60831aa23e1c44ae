//go:build linux

package pipeline

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"twical/internal/eventtype/cue"
	"twical/internal/garbage"
	"twical/internal/mention"
	"twical/internal/nlp/doc"
	"twical/internal/pipeline/internal/delta"
	"twical/internal/pipeline/published"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/sqlite"
	"twical/shared/store/storetest"
)

var history = flag.Int("history", 10_000_000, "the counted posts that BenchmarkWarmFold starts from")

// kept lets a heap profile show what a Folder holds.
var kept *Folder

// crowd invents counted posts: a few entities are named all the time and most hardly ever; half
// the mentions are of an entity's own day, and the rest mostly of days close to the post's.
type crowd struct {
	*rand.Rand
	entities, words *rand.Zipf
	posts           int64
	now             time.Time
}

func newCrowd() *crowd {
	r := rand.New(rand.NewPCG(1, 2))
	return &crowd{
		Rand: r, entities: rand.NewZipf(r, 1.2, 50, 5_000_000), words: rand.NewZipf(r, 1.2, 5, 20_000),
		now: time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC),
	}
}

func syllables(n uint64) string {
	var word []byte
	for n += 80; n > 0; n /= 80 {
		word = append(word, "bdfghjklmnprstvz"[n%16], "aeiou"[n%80/16])
	}
	return string(word)
}

func (c *crowd) add(b *Batch) {
	c.posts++
	r := mention.Record{
		Source: post.SourceX, ID: strconv.FormatInt(2e18+c.posts*4_194_319, 10), CreatedAt: c.now, Written: post.DayOf(c.now),
		Lang: "en", Author: 1 + c.Uint64N(5_000_000), Signature: mention.Signature{c.Uint32(), c.Uint32()},
	}
	first := c.entities.Uint64()
	for i := range uint8(1 + c.IntN(2)) {
		key := syllables(first + uint64(i)*(1+c.entities.Uint64()))
		r.Entities = append(r.Entities, mention.Entity{Key: key, Text: strings.ToUpper(key[:1]) + key[1:], Span: mention.Span{First: 4 * i, End: 4*i + 1}})
	}
	r.Phrases = []mention.Phrase{{Key: syllables(c.words.Uint64() % 2000), Span: mention.Span{First: 1, End: 2}}}
	day := r.Written + post.Day(c.NormFloat64()*2)
	if own := r.Written + 20 - (r.Written+post.Day(first))%28; c.IntN(2) == 0 {
		day = own
	} else if c.IntN(20) == 0 {
		day = r.Written + post.Day(c.NormFloat64()*60)
	}
	r.Dates = []mention.Date{{Day: day, Kind: doc.DateKind(c.IntN(3)), Span: mention.Span{First: 7, End: 8}}}
	text := r.Entities[0].Text
	for i := range 20 {
		word := c.words.Uint64()
		if text += " " + syllables(word); i < 6 {
			r.Cues = append(r.Cues, cue.Word(word*2654435761))
		}
	}
	b.records, b.texts = append(b.records, r), append(b.texts, delta.Text{Body: text})
}

func usage() (cpu time.Duration, peakMB float64) {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u)
	return time.Duration(u.Utime.Nano() + u.Stime.Nano()), float64(u.Maxrss) / 1024
}

// BenchmarkWarmFold folds and publishes a minute of 6,000 posts a second on SQLite, after 90 days
// of history: once with 13% of the posts counted, as in a real stream, and once with all.
// Run it with -benchtime 1x. Building the history takes some minutes and 2 GB of disk.
func BenchmarkWarmFold(b *testing.B) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	garbage.Limit()
	db, err := sqlite.Create(b.Context(), b.TempDir())
	check(err)
	defer db.Close()
	c := newCrowd()
	var writes, written atomic.Int64
	watched := storetest.Faulty(db.Store(), func(call storetest.Call) storetest.Fault {
		if call.Write {
			writes.Add(int64(len(call.Names)))
			written.Add(int64(call.Bytes))
		}
		return storetest.NoFault
	})
	folder := NewFolder(watched, Options{Now: func() time.Time { return c.now }})
	batch := NewIngester(db.Store().Table, 0).NewBatch()
	ingest := func(posts int) {
		for i := range posts {
			if c.add(batch); i%1000 == 999 || i == posts-1 {
				check(batch.Commit(b.Context()))
			}
		}
	}
	for range 90 {
		c.now = c.now.Add(24 * time.Hour)
		ingest(*history / 90)
		_, err := folder.Fold(b.Context())
		check(err)
	}
	measure := func(name string, prepare func(), job func() (Report, error)) {
		b.Run(name, func(b *testing.B) {
			var spent time.Duration
			var report Report
			for range b.N {
				b.StopTimer()
				prepare()
				writes.Store(0)
				written.Store(0)
				b.StartTimer()
				before, _ := usage()
				pprof.Do(b.Context(), pprof.Labels("step", name), func(context.Context) { report, err = job() })
				check(err)
				after, _ := usage()
				spent += after - before
			}
			_, peak := usage()
			b.ReportMetric(spent.Seconds()/float64(b.N), "cpu-s/op")
			b.ReportMetric(peak, "peak-MB")
			b.ReportMetric(float64(writes.Load()), "writes")
			b.ReportMetric(float64(written.Load())/1e6, "written-MB")
			b.StopTimer()
			runtime.GC()
			b.ReportMetric(float64(garbage.Live())/float64(c.posts), "live-B/post")
			b.ReportMetric(float64(report.Days), "days")
		})
	}
	settle, run := func() (Report, error) { return folder.Settle(b.Context()) }, func() (Report, error) { return folder.Run(b.Context()) }
	measure("first settle", func() {}, settle)
	for _, counted := range []int{47_000, 360_000} {
		measure(fmt.Sprint("counted=", counted), func() { ingest(counted) }, run)
	}
	measure("settle", func() { ingest(1) }, settle)

	reader, today := published.NewReader(db.Store().Table), post.DayOf(c.now)
	for name, q := range map[string]calendar.Query{
		"week":   {From: today, To: today + 6, Top: 5},
		"search": {From: today - 183, To: today + 182, Top: 5, Search: "ba"},
	} {
		measure(name, func() {}, func() (Report, error) {
			found, err := reader.Events(b.Context(), q)
			return Report{Days: len(found.Days)}, err
		})
	}
	measure("cold start", func() { folder = NewFolder(db.Store(), folder.opts) }, run)
	kept = folder
}
