//go:build browser && corpus

package webtest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"twical/shared/calendar"
	"twical/shared/post"
)

// Common and rare names, one letter, which matches nearly everything, and a name that matches nothing.
var searches = []string{"obama", "apple", "senate", "taylor swift", "e", "zzzzq"}

// whenDrawn makes window.drawn the time of the first frame that has an entry in it.
const whenDrawn = `window.drawn = new Promise((done) => new MutationObserver(() => {
	if (document.querySelector(".card")) requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, {childList: true, subtree: true}))`

// weight is the bytes of the page and all that it loaded: as sent, with headers, and unpacked.
const weight = `["transferSize", "decodedBodySize"].map((size) => ["navigation", "resource"]
	.flatMap((kind) => performance.getEntriesByType(kind)).reduce((sum, file) => sum + file[size], 0))`

// BenchmarkEnglishStreams times the page and the API on the fullest week of all the English streams.
func BenchmarkEnglishStreams(b *testing.B) {
	store := ingestEnglishStreams(b)
	day := fullestWeek(b, store)
	address := serve(b, "--data", store)
	get(b, address+"v1/status")
	time.Sleep(5 * time.Second) // the server reads its counts once, in the background

	b.Run("api-week", func(b *testing.B) {
		timeRequests(b, fmt.Sprintf("%sv1/events?from=%s&to=%s", address, day, day+6))
	})
	b.Run("api-search", func(b *testing.B) {
		var addresses []string
		for _, q := range searches {
			addresses = append(addresses, fmt.Sprintf("%sv1/events?from=%s&to=%s&best=300&evidence=0&q=%s", address, day-182, day+183, strings.ReplaceAll(q, " ", "+")))
		}
		timeRequests(b, addresses...)
	})
	b.Run("page-week", func(b *testing.B) {
		tab := newTab(b)
		_, err := chromedp.Call(tab.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: whenDrawn})
		must(b, err)
		var times []float64
		for b.Loop() {
			_, err := chromedp.Call(tab.ctx, network.ClearBrowserCache, cdp.Empty{})
			must(b, err)
			tab.open(address + "#date=" + day.String())
			times = append(times, evaluate[float64](tab, "drawn"))
		}
		bytes := evaluate[[]float64](tab, weight)
		b.ReportMetric(percentile(times, 50), "p50-ms")
		b.ReportMetric(bytes[0]/1000, "KB-sent")
		b.ReportMetric(bytes[1]/1000, "KB-unpacked")
	})
}

func ingestEnglishStreams(b *testing.B) (store string) {
	streams, _ := filepath.Glob(filepath.Join(os.Getenv("TWICAL_DATA"), "streams", "*", "*.jsonl.gz"))
	streams = slices.DeleteFunc(streams, func(path string) bool { return strings.Contains(path, "malayalam") })
	if len(streams) == 0 {
		b.Fatal("$TWICAL_DATA must name the folder that holds streams/")
	}
	store = b.TempDir()
	out, err := exec.Command(binary, append([]string{"ingest", "--data", store}, streams...)...).CombinedOutput()
	b.Logf("%s", out)
	must(b, err)
	return store
}

// fullestWeek returns the first of the seven days that have the most entries.
func fullestWeek(b *testing.B, store string) (first post.Day) {
	out, err := exec.Command(binary, "events", "--data", store, "--all", "--format", "json").Output()
	must(b, err)
	var all calendar.Calendar
	must(b, json.Unmarshal(out, &all))
	weeks := map[post.Day]int{}
	for _, day := range all.Days {
		for start := day.Date - 6; start <= day.Date; start++ {
			if weeks[start] += len(day.Entries); weeks[start] > weeks[first] {
				first = start
			}
		}
	}
	b.Logf("the week from %s has %d entries", first, weeks[first])
	return first
}

func timeRequests(b *testing.B, addresses ...string) {
	var times []float64
	for b.Loop() {
		start := time.Now()
		get(b, addresses[len(times)%len(addresses)])
		times = append(times, time.Since(start).Seconds()*1000)
	}
	b.ReportMetric(percentile(times, 50), "p50-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
}

func percentile(values []float64, p int) float64 {
	slices.Sort(values)
	return values[len(values)*p/100]
}
