package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"twical/shared/calendar"
	"twical/shared/post"
)

const hostile = "=cmd|'/c'!A1;+1 \x1b[2J\u009b31m\u202e<script>\"x\",y\\\r\nEND:VEVENT\x00"

// invented returns a calendar with wide and Indic names, and with text in every field of one entry.
func invented(text string) calendar.Calendar {
	day := post.NewDay(2026, time.March, 13)
	until := day + 2
	return calendar.Calendar{Days: []calendar.Day{{Date: day, Entries: []calendar.Entry{
		{
			ID: "a1", Entity: text, Phrase: text, Type: text, Score: 412.7, Posts: 58, Authors: 51, Lang: "en", Related: []string{text},
			Title: text, Place: text, Time: text, Offset: text + "?", Matched: []string{text},
			Evidence: []calendar.Evidence{{ID: "1", URL: "javascript:alert(1)", Text: text}, {ID: "2", URL: "https://example.com/2?a=1,2", Text: text}},
		},
		{ID: "b2", Entity: "紙の月 🎸", Phrase: "tour", Type: "Concert", Score: 30, Posts: 7, Authors: 6, Until: &until},
		{ID: "c3", Entity: strings.Repeat("மழைத்தோணி ", 12), Phrase: "रिलीज़", Type: "Movie", Score: 9, Posts: 3, Authors: 3},
	}}}}
}

var writers = map[string]func(io.Writer, calendar.Calendar) error{
	"json":  JSON,
	"csv":   CSV,
	"table": func(w io.Writer, c calendar.Calendar) error { return Table(w, c, Terminal{}) },
	"ics":   func(w io.Writer, c calendar.Calendar) error { return ICS(w, c, Feed{Title: hostile}) },
	"atom":  func(w io.Writer, c calendar.Calendar) error { return Atom(w, c, Feed{Title: hostile}) },
}

func written(t *testing.T, format string, c calendar.Calendar) string {
	t.Helper()
	var out strings.Builder
	if err := writers[format](&out, c); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// FuzzTextStaysInert checks that no text changes the structure of any format.
func FuzzTextStaysInert(f *testing.F) {
	for _, seed := range []string{hostile, "\t@SUM(1)", `a;"=1`, "]]>&amp;\ufffe", strings.Repeat("👩‍👩‍👧>", 40)} {
		f.Add(seed)
	}
	formula := regexp.MustCompile(`(^|;)[ "]*[=+@-]`)
	f.Fuzz(func(t *testing.T, text string) {
		c := invented(strings.ToValidUTF8(text, "?"))
		for format := range writers {
			out := strings.ReplaceAll(written(t, format, c), "\r\n", "\n")
			if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
				t.Errorf("%s holds a control character: %q", format, out)
			}
		}

		var decoded calendar.Calendar
		if err := json.Unmarshal([]byte(written(t, "json", c)), &decoded); err != nil || !reflect.DeepEqual(decoded, c) {
			t.Errorf("JSON came back as %+v, %v", decoded, err)
		}
		if lines := strings.Count(written(t, "table", c), "\n"); lines != 4 {
			t.Errorf("the table has %d lines", lines)
		}
		rows, err := csv.NewReader(strings.NewReader(written(t, "csv", c))).ReadAll()
		if err != nil || len(rows) != 4 {
			t.Fatalf("the CSV has %d rows, %v", len(rows), err)
		}
		for _, cell := range rows[1] {
			if formula.MatchString(cell) {
				t.Errorf("the cell %q could run", cell)
			}
		}
		var feed atomFeed
		if err := xml.Unmarshal([]byte(written(t, "atom", c)), &feed); err != nil || len(feed.Entries) != 3 {
			t.Errorf("the Atom feed has %d entries, %v", len(feed.Entries), err)
		}
		ics := written(t, "ics", c)
		for line := range strings.SplitSeq(ics, "\r\n") {
			if len(line) > 75 || strings.Contains(line, "\n") {
				t.Errorf("badly folded: %q", line)
			}
		}
		if events := strings.Count(ics, "\nEND:VEVENT"); events != 3 {
			t.Errorf("the iCalendar has %d events", events)
		}
	})
}

func TestICSHasAllDayEventsWithStableUIDs(t *testing.T) {
	ics := strings.ReplaceAll(written(t, "ics", invented(`Salt, Pepper; <b>\`)), "\r\n ", "")
	for _, want := range []string{
		"UID:a1@twical", "DTSTART;VALUE=DATE:20260313", "DTEND;VALUE=DATE:20260314", "DTEND;VALUE=DATE:20260316",
		`LOCATION:Salt\, Pepper\; ‹b›\\`, "URL:https://example.com/2?a=1,2",
	} {
		if !strings.Contains(ics, "\r\n"+want+"\r\n") {
			t.Errorf("no line %s in\n%s", want, ics)
		}
	}
}

func TestOnlyWebLinksAreWritten(t *testing.T) {
	for _, format := range []string{"csv", "ics", "atom"} {
		if out := written(t, format, invented("x")); strings.Contains(out, "javascript:") {
			t.Errorf("%s: %s", format, out)
		}
	}
	for _, link := range []string{"data:text/html,x", "//example.com", "http:x", "https://example.com/a b", "https://example.com/\u009b"} {
		if WebLink(link) != "" {
			t.Errorf("%q passed", link)
		}
	}
}

func TestTableFitsAndAligns(t *testing.T) {
	c := invented("Paper Moons")
	c.Days[0].Entries[0].Time = "20:00"
	c.Days[0].Entries[0].Offset = ""
	for width := 30; width <= 160; width++ {
		var out bytes.Buffer
		if err := Table(&out, c, Terminal{Width: width}); err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(out.String()), "\n")
		for _, line := range lines {
			if uniseg.StringWidth(line) > width {
				t.Fatalf("wider than %d: %q", width, line)
			}
		}
		header, _, shown := strings.Cut(lines[0], "TYPE")
		if wide, _, _ := strings.Cut(lines[2], "Concert"); shown && uniseg.StringWidth(wide) != len(header) || !shown && width > 110 {
			t.Fatalf("not aligned at %d:\n%s", width, &out)
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	var coloured strings.Builder
	if err := Table(&coloured, invented("x"), Terminal{Color: true}); err != nil {
		t.Fatal(err)
	}
	plain := regexp.MustCompile("\x1b\\[[0-9]+m").ReplaceAllString(coloured.String(), "")
	if want := written(t, "table", invented("x")); plain != want || coloured.String() == want {
		t.Errorf("got\n%s\nwithout colour\n%s", &coloured, want)
	}
}

func TestAClosedPipeIsAnError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	for format, write := range writers {
		if err := write(writer, invented("x")); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestICSTellsEachEventsTimePlaceStatusAndRevision(t *testing.T) {
	c := invented("x")
	entries := c.Days[0].Entries
	entries[0].Time, entries[0].Offset, entries[0].Place = "20:00", "-04:00", "Harbor Hall"
	entries[0].Updated, entries[0].Revision = time.Date(2026, time.March, 1, 9, 0, 0, 0, time.UTC), 3
	entries[1].Status, entries[1].Starts, entries[1].Time = calendar.Cancelled, new(c.Days[0].Date-2), "19:30"
	events := strings.Split(written(t, "ics", c), "BEGIN:VEVENT")[1:]
	for i, lines := range [][]string{
		{"DTSTART:20260314T000000Z", "LOCATION:Harbor Hall", "STATUS:CONFIRMED", "SEQUENCE:2", "DTSTAMP:20260301T090000Z", "LAST-MODIFIED:20260301T090000Z"},
		{"DTSTART;VALUE=DATE:20260311", "STATUS:CANCELLED", "SEQUENCE:0", `SUMMARY:Cancelled: 紙の月 🎸\, 19:30`},
	} {
		for _, want := range lines {
			if !strings.Contains(events[i], "\r\n"+want+"\r\n") {
				t.Errorf("no line %s in%s", want, events[i])
			}
		}
	}
	if empty := written(t, "ics", calendar.Calendar{}); !strings.Contains(empty, "BEGIN:VTIMEZONE") {
		t.Errorf("an empty calendar has no component:\n%s", empty)
	}
}

func TestAChangeSaysWhatStoodBefore(t *testing.T) {
	friday := post.NewDay(2026, time.March, 13)
	change := calendar.Change{
		Kind:   calendar.ChangeRescheduled,
		Entry:  calendar.DatedEntry{Date: friday + 51, Entry: calendar.Entry{Title: "Blue Atlas\nconcert", Time: "20:00", Offset: "+00:00"}},
		Before: &calendar.DatedEntry{Date: friday, Entry: calendar.Entry{Title: "Blue Atlas concert"}},
	}
	const want = "Rescheduled: Blue Atlas concert, Sun 3 May 2026, 20:00 UTC (was Fri 13 Mar 2026, without a time)"
	if got := ChangeLine(&change); got != want {
		t.Errorf("got %s", got)
	}
	change.Kind, change.Entry = calendar.ChangeUpdated, *change.Before
	change.Before.Type, change.Entry.Type = "Sale", "Concert"
	if got := ChangeLine(&change); !strings.HasSuffix(got, "(its type is now Concert, and was Sale)") {
		t.Errorf("got %s", got)
	}
	change.Entry.Type, change.Entry.Phrase = "Sale", "plays"
	if got := ChangeLine(&change); !strings.HasSuffix(got, "(its phrase is now plays, and was empty)") {
		t.Errorf("got %s", got)
	}
	change.Entry.Until = new(friday + 2)
	if got := ChangeLine(&change); !strings.HasSuffix(got, "Fri 13 Mar 2026 to Sun 15 Mar 2026 (was Fri 13 Mar 2026)") {
		t.Errorf("got %s", got)
	}
}
