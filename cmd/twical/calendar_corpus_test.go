//go:build corpus

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"twical/internal/nlp"
	"twical/internal/rank"
	recipe "twical/internal/recipe/ranking"
	"twical/shared/calendar"
)

const semEval2015 = "semeval-2011-2016/2015.jsonl.gz"

func streamPath(name string) string { return filepath.Join(os.Getenv("TWICAL_DATA"), "streams", name) }

// TestCalendarAccuracy holds each calendar at or a little under what the shipped models score.
func TestCalendarAccuracy(t *testing.T) {
	measures := []string{"known", "repeats", "echoes", "recall", "phrase", "type", "kept"}
	table, _ := storeCommand(t, 0, "", "eval", "calendar", "--corpora", os.Getenv("TWICAL_DATA"))
	t.Log(table)
	for key, limits := range map[string][7]float64{
		"semeval-2015":          {70, 3, 3, 0.92, 0.86, 0.92, 0.85},
		"sentiment140-2009":     {28, 3, 3, 0.80, 0.75, 0.85, 0.81},
		"congress-2020":         {35, 3, 3, 0.92, 0.88, 0.90, 0.85},
		"bluesky-firehose-2025": {27, 3, 3, 0.75, 0.73, 0.78, 0.65},
		"hindi-tweets-2021":     {19, 3, 3, 0.65, 0.60, 0.75, 0.75},
	} {
		_, row, _ := strings.Cut(table, "| "+key+" |")
		cells := strings.Split(row, "|") // the first is the number of events
		for i, measure := range measures {
			got, err := strconv.ParseFloat(strings.TrimSpace(cells[min(i+1, len(cells)-1)]), 64)
			isFault := measure == "repeats" || measure == "echoes"
			if err != nil || isFault && got > limits[i] || !isFault && got < limits[i] {
				t.Errorf("%s: %s is %v, and the limit is %v", key, measure, got, limits[i])
			}
		}
	}
}

func TestAMovedDeadlineStandsOnItsNewDayOnly(t *testing.T) {
	stream, err := recipe.OpenCorpora(t.Context(), os.Getenv("TWICAL_DATA"), nlp.Shipped().NewTagger(nlp.Options{}).TagDated)("congress-2020")
	if err != nil {
		t.Fatal(err)
	}
	// On 13 October 2020 the deadline of the US Census moved from the 31st to the 15th.
	var days []string
	for _, d := range stream.Calendar(recipe.Stretch{To: time.Date(2020, time.October, 16, 0, 0, 0, 0, time.UTC)}, rank.Options{}) {
		if strings.Contains(d.Entity, "Census") && d.Posts >= 20 {
			days = append(days, d.Date.String())
		}
	}
	if !slices.Contains(days, "2020-10-15") || slices.Contains(days, "2020-10-31") {
		t.Errorf("the deadline stands on %v", days)
	}
}

func TestFloodsStayOutOfTheTop100(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	words := strings.Fields("really so very excited ready happy glad finally friends family everyone waiting tickets big great new best")
	chatter := func(n int) string {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		return strings.Join(words[:n], " ")
	}
	const claim = "Zorvath Quill launches in Denver on September 18"
	ownWords := func() string {
		return fmt.Sprintf("%s: Zorvath Quill %s, %s, %s September 18, %s", chatter(2+random.IntN(3)),
			pick("launches", "opens", "arrives", "debuts"), chatter(3), pick("on", "this", "come"), chatter(2+random.IntN(3)))
	}
	for name, c := range map[string]struct {
		text             func() string
		oneAuthor, onTop bool
	}{
		"one author":   {text: ownWords, oneAuthor: true},
		"one text":     {text: func() string { return fmt.Sprintf("%s https://example.com/%d", claim, random.Int()) }},
		"near-copies":  {text: func() string { return chatter(1) + " " + claim + " " + chatter(1) }},
		"a real crowd": {text: ownWords, onTop: true},
	} {
		var flood strings.Builder
		for i := range 2000 {
			user := fmt.Sprint("user", i)
			if c.oneAuthor {
				user = "bot"
			}
			fmt.Fprintf(&flood, `{"id":"flood%d","created_at":"2015-09-%02dT15:00:00Z","user":%q,"lang":"en","text":%q}`+"\n", i, 1+i%9, user, c.text())
		}
		printed, _ := storeCommand(t, 0, flood.String(), "calendar", streamPath(semEval2015), "-", "--all", "--format", "json")
		place := 1 + slices.IndexFunc(rankedEntries(t, printed), func(e calendar.Entry) bool { return e.Posts >= 1000 })
		if t.Logf("%s: entry %d", name, place); (place > 0 && place <= 100) != c.onTop {
			t.Errorf("%s: the made-up event is entry %d", name, place)
		}
	}
}

// BenchmarkCalendar runs the whole command on the English streams. Run it with -cpu 1.
func BenchmarkCalendar(b *testing.B) {
	streams, _ := filepath.Glob(streamPath("*"))
	streams = slices.DeleteFunc(streams, func(path string) bool { return strings.Contains(filepath.Base(path), "malayalam") })
	var read float64
	for b.Loop() {
		_, said := storeCommand(b, 0, "", append([]string{"calendar"}, streams...)...)
		if _, err := fmt.Sscan(strings.ReplaceAll(said, ",", ""), &read); err != nil {
			b.Fatalf("%v: %s", err, said)
		}
	}
	b.ReportMetric(read*float64(b.N)/b.Elapsed().Seconds(), "posts/s")
}
