package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"twical/shared/calendar"
)

func TestHideListAndUndo(t *testing.T) {
	file, _ := sampleFile(t)
	dir, all := t.TempDir(), wholeCalendar(t, "calendar", file)
	var shown calendar.Calendar
	if err := json.Unmarshal([]byte(all), &shown); err != nil {
		t.Fatal(err)
	}
	name := shown.Days[len(shown.Days)/2].Entries[0].Entity
	list := filepath.Join(t.TempDir(), "names.txt")
	if err := os.WriteFile(list, []byte("\ufeff"+strings.ToUpper(name)+"\r\n\r\n  Nobody  Known \r\n"), 0o600); err != nil {
		t.Fatal(err)
	}

	storeCommand(t, 0, "", "hide", "--data", dir, "--file", list, name)
	storeCommand(t, 0, "", "ingest", "--data", dir, file)
	without := wholeCalendar(t, "calendar", file, "--hide", name)
	wantStoredCalendar(t, dir, without)
	if got, _ := storeCommand(t, 0, "", "hide", "--data", dir); got != name+"\nNobody Known\n" || without == all {
		t.Fatalf("the hidden entities are %q", got)
	}

	_, said := storeCommand(t, exitFailure, "", "hide", "--data", dir, "--undo", name, "Never Hidden")
	wantSaid(t, said, `"Never Hidden" is not hidden`)
	_, said = storeCommand(t, exitFailure, "", "hide", "--data", dir, "red\x1b[31m")
	wantSaid(t, said, "is not a name")
	storeCommand(t, 0, "", "hide", "--data", dir, "--undo", strings.ToLower(name))
	wantStoredCalendar(t, dir, all)
}

func TestAHideListHidesOrSaysWhyNot(t *testing.T) {
	list := filepath.Join(t.TempDir(), "names.txt")
	save := func(content string) {
		if err := os.WriteFile(list, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := wholeCalendar(t, "calendar", "--sample", "--hide", "Paper Moons")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Nobody\r\nPaper Moons\r\n")
	for _, content := range []string{"Nobody\rPaper Moons\r", utf16} {
		if save(content); wholeCalendar(t, "calendar", "--sample", "--hide-file", list) != want {
			t.Errorf("%q did not hide the name", content)
		}
	}
	save("Caf\xe9 Vale\n")
	_, said := storeCommand(t, exitFailure, "", "calendar", "--sample", "--hide-file", list)
	wantSaid(t, said, "UTF-8")
}

func TestHideSaysWhichNamesNoEntryHad(t *testing.T) {
	store, _ := mondayStore(t)
	_, said := storeCommand(t, 0, "", "hide", "--data", store, "#blueatlas", "Corvid Motor")
	if wantSaid(t, said, `No entry had the name "Corvid Motor"`, "Hidden entities: 2"); strings.Contains(said, "blueatlas") {
		t.Errorf("got %s", said)
	}
}

func TestAnAuthorIsUnblockedInAnySpelling(t *testing.T) {
	store, _ := mondayStore(t)
	wantExit(t, 0, "Posts taken back: 1", "hide", "--data", store, "--author", "@Fan1", "@fan1", "stranger")
	wantExit(t, 0, "Blocked authors: 1", "hide", "--data", store, "--author", "--undo", "fan1")
}
