//go:build corpus && unix

package main

import (
	"flag"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"twical/internal/pipeline/desk"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store/sqlite"
)

var killedStores = flag.Int("killed-stores", 3, "how many stores TestIngestOfRealPostsSurvivesSIGKILL makes")

func TestIngestOfRealPostsSurvivesSIGKILL(t *testing.T) {
	killIngests(t, streamPath("semeval-2011-2016/2015.jsonl.gz"), *killedStores)
}

// BenchmarkStoredCalendar reads a local store of all the streams, in its fullest week and year.
func BenchmarkStoredCalendar(b *testing.B) {
	files, _ := filepath.Glob(streamPath("*/*.jsonl.gz"))
	if len(files) == 0 {
		b.Fatal("$TWICAL_DATA holds no streams")
	}
	dir := b.TempDir()
	storeCommand(b, 0, "", append([]string{"ingest", "--data", dir}, files...)...)
	db, err := sqlite.Open(b.Context(), dir)
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	reader := desk.Open(db.Store())
	all, err := reader.Events(b.Context(), calendar.Query{From: calendar.MinDay, To: calendar.MaxDay})
	if err != nil {
		b.Fatal(err)
	}
	fullest := func(days post.Day, q calendar.Query) calendar.Query {
		most := 0
		for i, first := range all.Days {
			entries := 0
			for j := i; j < len(all.Days) && all.Days[j].Date < first.Date+days; j++ {
				entries += len(all.Days[j].Entries)
			}
			if entries > most {
				most, q.From, q.To = entries, first.Date, first.Date+days-1
			}
		}
		return q
	}
	for name, q := range map[string]calendar.Query{
		"week":                  fullest(7, calendar.Query{Top: 5}),
		"year search, a name":   fullest(366, calendar.Query{Top: 5, Search: "senate"}),
		"year search, a letter": fullest(366, calendar.Query{Top: 5, Search: "e"}),
	} {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			var before, after syscall.Rusage
			_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before)
			for b.Loop() {
				start := time.Now()
				if _, err := reader.Events(b.Context(), q); err != nil {
					b.Fatal(err)
				}
				times = append(times, time.Since(start))
			}
			_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
			cpu := after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano()
			b.ReportMetric(float64(cpu)/1e6/float64(b.N), "cpu-ms/op")
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
