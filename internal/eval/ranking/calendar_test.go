package ranking

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/shared/calendar"
	"twical/shared/post"
)

// All names in these tests are invented.

func TestKnownEventsAreScored(t *testing.T) {
	key := []KnownEvent{
		{Date: 10, Names: []string{"blue atlas"}, Phrases: []string{"concert", "see"}, Types: []string{"Concert"}},
		{Date: 20, Until: new(post.Day(22)), Names: []string{"kitefest"}, Phrases: []string{"festival"}, Types: []string{"Party"}},
		{Date: 30, Names: []string{"varrow"}},
		{Date: 40, Names: []string{"dunmere"}},
	}
	entry := func(day post.Day, entity, phrase string, confidence float64) calendar.Detail {
		return calendar.Detail{Date: day, Entry: calendar.Entry{ID: entity + day.String(), Entity: entity, Phrase: phrase, Type: "Concert", Confidence: confidence}}
	}
	got := ScoreKnown(key, []calendar.Detail{
		entry(10, "Blue Atlas", "see", 1), entry(10, "The Blue Atlas Band", "concert", 1), entry(17, "Blue Atlas", "concert", 1),
		entry(21, "Kite Fest", "a festival", 1), entry(30, "Varrowgate", "", 1),
	})
	if want := (KnownScores{Known: 2, Repeats: 1, Echoes: 1, Recall: 0.5, Phrase: 0.5, Type: 0.5, Kept: 1}); got != want {
		t.Errorf("the scores are %+v, want %+v", got, want)
	}
	if got := ScoreKnown(key, []calendar.Detail{entry(30, "Varrow", "", 1), entry(40, "Dunmere", "", 0.4)}); got.Kept != 0.5 {
		t.Errorf("%v of the events are kept, want half", got.Kept)
	}
}

func TestTheBuiltInKeysParse(t *testing.T) {
	for _, key := range Keys {
		if events, err := key.Events(); err != nil || len(events) < 30 || len(events[0].Names) == 0 || events[0].Date == 0 {
			t.Errorf("%s has %d events: %v", key.Name, len(events), err)
		}
	}
}

func TestASheetShowsNoScore(t *testing.T) {
	d := calendar.Detail{Entry: calendar.Entry{Title: "Blue Atlas concert", Score: 77.7, Confidence: 0.66, Evidence: []calendar.Evidence{{Text: "two\nlines"}}}}
	if sheet := Sheet("top", []calendar.Detail{d}); strings.Contains(sheet, "77") || strings.Contains(sheet, "66") || !strings.Contains(sheet, "two lines") {
		t.Errorf("the sheet is %q", sheet)
	}
}

func TestVerdictsAreJoinedToHiddenScores(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, content []byte) {
		if err := os.MkdirAll(filepath.Join(dir, judgeFolder), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	hidden, _ := json.Marshal([]hiddenEntry{{"top", 1, 5, 0.9}, {"top", 2, 9, 0.85}, {"top", 3, 1, 0.1}, {"top", 4, 2, 0.95}, {"top", 5, 1, 0.5}})
	write(hiddenFile, hidden)
	// The second entry names the first as the same event. The first has the lower score, so it is the repeat.
	write("judge/a.tsv", []byte("top\t1\t1\t1\t1\t1\t1\ntop 2 1 1 0 1 1 1\ntop 3 0 1 1 1 1\ntop 4 1 1 1 1 1\n"))
	outcomes, unjudged, err := ReadOutcomes(dir)
	if err != nil || unjudged != 1 || outcomes[0].Usable {
		t.Fatalf("%+v with %d unjudged: %v", outcomes, unjudged, err)
	}
	for _, row := range []string{"| top | 4 | 0.75 | 0.50 | 0.50 |", "| 0.8 to 1.0 | 3 | 0.90 | 1.00 |", "| 0.0 to 0.2 | 1 | 0.10 | 0.00 |"} {
		if tables := OutcomeTables(outcomes); !strings.Contains(tables, row) {
			t.Errorf("no row %q in\n%s", row, tables)
		}
	}
	write("judge/b.tsv", []byte("top 5 yes\n"))
	if _, _, err := ReadOutcomes(dir); err == nil || !strings.Contains(err.Error(), "b.tsv") {
		t.Errorf("a bad line gives %v", err)
	}
}
