package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"twical/shared/calendar"
)

// rankedEntries returns all the entries of a calendar in JSON, highest first.
func rankedEntries(t *testing.T, printed string) (entries []calendar.Entry) {
	t.Helper()
	var all calendar.Calendar
	if err := json.Unmarshal([]byte(printed), &all); err != nil {
		t.Fatal(err)
	}
	for _, day := range all.Days {
		entries = append(entries, day.Entries...)
	}
	slices.SortStableFunc(entries, func(a, b calendar.Entry) int { return cmp.Compare(b.Score, a.Score) })
	return entries
}

func TestCalendarIsTheSameForPostsReversedAndRepeated(t *testing.T) {
	_, posts := sampleFile(t)
	lines := slices.Collect(strings.Lines(posts))
	slices.Reverse(lines)
	got, _ := storeCommand(t, 0, strings.Join(lines, "")+posts, "calendar", "--all", "--format", "json")
	if want := wholeCalendar(t, "calendar", "--sample"); withoutHistory(got) != want || len(rankedEntries(t, got)) == 0 {
		t.Errorf("the calendar has %d bytes, and that of the sample %d", len(got), len(want))
	}
}

func TestCalendarHidesAnEntity(t *testing.T) {
	top := rankedEntries(t, wholeCalendar(t, "calendar", "--sample"))[0].Entity
	for _, e := range rankedEntries(t, wholeCalendar(t, "calendar", "--sample", "--hide", strings.ToUpper(top))) {
		if e.Entity == top || slices.Contains(e.Related, top) {
			t.Errorf("%q is still in %+v", top, e)
		}
	}
}

func TestCalendarRefusesWrongUsage(t *testing.T) {
	_, said := storeCommand(t, exitUsage, "", "calendar", "--sample", "posts.jsonl")
	wantSaid(t, said, "not both")
	_, said = storeCommand(t, exitFailure, "", "calendar", "--sample", "--hide-file", t.TempDir()+"/absent")
	wantSaid(t, said, "--hide-file")
}

func TestSomeDaysAreRankedAsInTheWholeCalendar(t *testing.T) {
	var all, part calendar.Calendar
	printed, _ := storeCommand(t, 0, "", "calendar", "--sample", "--from", "2026-03-12", "--to", "2026-03-13", "--all", "--format", "json")
	if err := errors.Join(json.Unmarshal([]byte(wholeCalendar(t, "calendar", "--sample")), &all), json.Unmarshal([]byte(withoutHistory(printed)), &part)); err != nil {
		t.Fatal(err)
	}
	if len(part.Days) != 2 {
		t.Fatalf("%d days, want 2", len(part.Days))
	}
	for _, day := range part.Days {
		if !slices.ContainsFunc(all.Days, func(d calendar.Day) bool { return reflect.DeepEqual(d, day) }) {
			t.Errorf("%s differs from the whole calendar's", day.Date)
		}
	}
}
