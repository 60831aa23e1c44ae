package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/shared/calendar"
)

// examples holds the invented posts of the manual: on Tuesday, Monday's concert is moved.
const examples = "../../docs/examples/"

// printed runs a command that must succeed, and decodes its JSON.
func printed[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	status, stdout, stderr := runWithInput(t, "", append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(stdout), &value); status != 0 || err != nil {
		t.Fatalf("%v: status %d, %v\n%s", args, status, err, stderr)
	}
	return value
}

func wantExit(t *testing.T, wantStatus int, wantMessage string, args ...string) {
	t.Helper()
	if status, _, stderr := runWithInput(t, "", args...); status != wantStatus || !strings.Contains(stderr, wantMessage) {
		t.Errorf("%v: got status %d and %q, want %d and %q", args, status, stderr, wantStatus, wantMessage)
	}
}

// mondayStore returns a store of Monday's posts, and the id of its concert.
func mondayStore(t *testing.T) (store, concert string) {
	t.Helper()
	store = t.TempDir()
	wantExit(t, 0, "10 posts read", "ingest", "--data", store, examples+"monday.jsonl")
	return store, printed[calendar.Calendar](t, "events", "--data", store, "--entity", "blue atlas").Days[0].Entries[0].ID
}

func TestAWatchListMayGiveALegalForm(t *testing.T) {
	store, concert := mondayStore(t)
	for listed, found := range map[string]bool{"Blue Atlas Pvt. Ltd.": true, "Blue Inc.": false} {
		if out, _ := storeCommand(t, 0, "", "events", "--data", store, "--all", "--format", "json", "--entity", listed); strings.Contains(out, concert) != found {
			t.Errorf("%q gives %s", listed, out)
		}
	}
}

func TestPostsComeOldestFirst(t *testing.T) {
	store, concert := mondayStore(t)
	var ids []string
	for _, p := range printed[calendar.PostPage](t, "posts", "--data", store, concert).Posts {
		ids = append(ids, strings.TrimPrefix(p.ID, "invented-"))
	}
	if got := strings.Join(ids, " "); got != "1 2 3 4 5" {
		t.Errorf("got %s", got)
	}
}

func TestACursorGivesEachChangeOnce(t *testing.T) {
	store, concert := mondayStore(t)
	monday := printed[calendar.ChangePage](t, "changes", "--data", store, "--since", "yesterday")
	wantExit(t, 0, "8 posts read", "ingest", "--data", store, examples+"tuesday.jsonl")
	moved := printed[calendar.ChangePage](t, "changes", "--data", store, "--since", monday.Next, "--entity", "#BlueAtlas")
	if len(monday.Changes) != 2 || len(moved.Changes) != 1 {
		t.Fatalf("got %+v, then %+v", monday, moved)
	}
	if c := moved.Changes[0]; c.Kind != calendar.ChangeRescheduled || c.Entry.ID != concert || c.Before.Date.String() != "2026-03-13" {
		t.Errorf("got %+v", c)
	}
	if later := printed[calendar.ChangePage](t, "changes", "--data", store, "--since", moved.Next); later.Changes == nil || len(later.Changes) > 0 {
		t.Errorf("got %+v after the last change", later)
	}
	wantExit(t, exitUsage, "--since", "changes", "--data", store, "--since", "soon")
	wantExit(t, exitFailure, "not a cursor", "changes", "--data", store, "--since", "cabbage")
}

func TestAnEditOutlastsNewPostsUntilItIsUndone(t *testing.T) {
	store, concert := mondayStore(t)
	printed[calendar.Detail](t, "edit", "--data", store, concert, "--title", "Spring show", "--place", "")
	wantExit(t, 0, "8 posts read", "ingest", "--data", store, examples+"tuesday.jsonl")
	found := printed[calendar.Calendar](t, "events", "--data", store, "--all", "--search", "spring show")
	if found.Len() != 1 || !found.Days[0].Entries[0].Edited || found.Days[0].Entries[0].Place != "" {
		t.Errorf("got %+v", found)
	}
	if undone := printed[calendar.Detail](t, "edit", "--data", store, concert, "--undo"); undone.Edited || undone.Title == "Spring show" {
		t.Errorf("got %+v", undone)
	}
}

func TestABadEditChangesNothing(t *testing.T) {
	store, concert := mondayStore(t)
	wantExit(t, exitFailure, "no such entry", "edit", "--data", store, "0123456789abcdef", "--confirm")
	wantExit(t, exitUsage, "there is no day", "edit", "--data", store, concert, "--date", "2026-02-30")
	wantExit(t, exitFailure, "cannot be made", "edit", "--data", store, concert, "--merge-into", concert)
	wantExit(t, exitFailure, "cannot be made", "edit", "--data", store, concert, "--time", "25:70")
	wantExit(t, exitFailure, "has changed", "edit", "--data", store, concert, "--confirm", "--revision", "7")
	wantExit(t, exitUsage, "what to correct", "edit", "--data", store, concert)
	wantExit(t, exitUsage, "twical edit "+concert+" --hide", "hide", "--data", store, concert)
	wantExit(t, 0, "No entry has been corrected", "edit", "--data", store)
}

func TestPostsListsAllThatAnEntryCounts(t *testing.T) {
	store, concert := mondayStore(t)
	if page := printed[calendar.PostPage](t, "posts", "--data", store, concert); len(page.Posts) != 5 || page.Posts[0].Text == "" {
		t.Errorf("got %+v", page)
	}
}

func TestTheOnlyNameOfAWatchListMayHaveAComma(t *testing.T) {
	store, concert := mondayStore(t)
	printed[calendar.Detail](t, "edit", "--data", store, concert, "--entity", "Salt, Moth & Rye")
	file := filepath.Join(t.TempDir(), "names.txt")
	if err := os.WriteFile(file, []byte("Salt, Moth & Rye\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if found := printed[calendar.Calendar](t, "events", "--data", store, "--entity-file", file); found.Len() != 1 {
		t.Errorf("found %d entries", found.Len())
	}
}

func TestAWatchListIsReadAsPeopleSaveIt(t *testing.T) {
	store, _ := mondayStore(t)
	file := filepath.Join(t.TempDir(), "names.txt")
	for _, list := range []string{
		"Blue Atlas\nCorvid Motors\n", "\ufeff\"Blue Atlas\"\r\n\r\n Corvid Motors, \r\n", "Blue Atlas, Corvid Motors",
		"Name;Ticker\nBlue Atlas;\nCorvid Motors;CRVD\n", "Blue Atlas\tband\nCorvid Motors\tfirm", "Name,Ticker\nBlue Atlas,\nCorvid Motors,CRVD\n",
	} {
		if err := os.WriteFile(file, []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
		if found := printed[calendar.Calendar](t, "events", "--data", store, "--entity-file", file); found.Len() != 2 {
			t.Errorf("%q found %d entries", list, found.Len())
		}
	}
}
