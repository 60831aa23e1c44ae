//go:build corpus

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"twical/internal/eval/ranking"
	"twical/shared/calendar"
)

const semEval2015 = "semeval-2011-2016/2015.jsonl.gz"

func streamPath(name string) string { return filepath.Join(os.Getenv("TWICAL_DATA"), "streams", name) }

// TestCalendarAccuracy holds each calendar at or a little under the figures of docs/ranking.md.
func TestCalendarAccuracy(t *testing.T) {
	measures := []string{"known@100", "repeats@100", "echoes@100", "recall@500", "phrase", "type"}
	for _, c := range []struct {
		key, stream string
		limits      [6]float64
	}{
		{"semeval-2015", semEval2015, [6]float64{64, 2, 2, 0.87, 0.80, 0.88}},
		{"sentiment140-2009", "sentiment140-2009", [6]float64{26, 3, 3, 0.80, 0.72, 0.75}},
		{"congress-2020", "congress-2020", [6]float64{32, 3, 3, 0.88, 0.82, 0.75}},
	} {
		printed, _ := storeCommand(t, 0, "", "calendar", streamPath(c.stream), "--all", "--format", "json")
		var all calendar.Calendar
		events, err := ranking.Key{Name: c.key}.Events()
		if err := errors.Join(err, json.Unmarshal([]byte(printed), &all)); err != nil {
			t.Fatal(err)
		}
		var entries []calendar.Detail
		for _, day := range all.Days {
			for _, e := range day.Entries {
				entries = append(entries, calendar.Detail{Entry: e, Date: day.Date})
			}
		}
		slices.SortStableFunc(entries, func(a, b calendar.Detail) int { return cmp.Compare(b.Score, a.Score) })
		s := ranking.ScoreKnown(events, entries)
		t.Logf("%s: %+v", c.key, s)
		scores := [6]float64{float64(s.Known), float64(s.Repeats), float64(s.Echoes), s.Recall, s.Phrase, s.Type}
		for i, measure := range measures {
			got := scores[i]
			isFault := measure == "repeats@100" || measure == "echoes@100"
			if isFault && got > c.limits[i] || !isFault && got < c.limits[i] {
				t.Errorf("%s: %s is %v, and the limit is %v", c.key, measure, got, c.limits[i])
			}
		}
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
