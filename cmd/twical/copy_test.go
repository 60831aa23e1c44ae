package main

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"twical/shared/calendar"
)

const oldStore = "../../testdata/store-v1-cli"

func copyOfOldStore(t *testing.T) (dir, posts string) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(oldStore)); err != nil {
		t.Fatal(err)
	}
	return dir, filepath.Join(dir, "posts.jsonl")
}

// wantOldIDs checks that a calendar has the entries that the old release printed, under their ids.
func wantOldIDs(t *testing.T, printed string) {
	t.Helper()
	var old calendar.Calendar
	data, err := os.ReadFile(filepath.Join(oldStore, "events.json"))
	if err != nil || json.Unmarshal(data, &old) != nil || len(old.Days) == 0 {
		t.Fatalf("the old calendar cannot be read: %v", err)
	}
	for _, day := range old.Days {
		wantSaid(t, printed, `"id":"`+day.Entries[0].ID+`"`)
	}
	if strings.Contains(printed, `"entity":"Tin Garden"`) || strings.Contains(printed, `"id":"101"`) {
		t.Fatalf("a hidden name or a deleted post is shown: %s", printed)
	}
}

func postsByEntity(t *testing.T, printed string) map[string]int {
	t.Helper()
	var c calendar.Calendar
	if err := json.Unmarshal([]byte(printed), &c); err != nil {
		t.Fatal(err)
	}
	posts := map[string]int{}
	for _, day := range c.Days {
		for _, entry := range day.Entries {
			posts[entry.Entity] += entry.Posts
		}
	}
	return posts
}

func TestAVersion1StoreKeepsItsIDs(t *testing.T) {
	dir, posts := copyOfOldStore(t)
	printed, _ := storeCommand(t, 0, "", "events", "--data", dir, "--all", "--format", "json")
	wantOldIDs(t, printed)
	want := postsByEntity(t, printed)
	want["Paper Moons"] += 3 // the old tagger missed the name in three posts, so the store lacks them
	_, said := storeCommand(t, 0, "", "ingest", "--data", dir, posts)
	wantSaid(t, said, " duplicates")
	printed, _ = storeCommand(t, 0, "", "events", "--data", dir, "--all", "--format", "json")
	wantOldIDs(t, printed)
	if got := postsByEntity(t, printed); !maps.Equal(got, want) {
		t.Errorf("the same posts changed the counts to %v, want %v", got, want)
	}
	_, said = storeCommand(t, 0, "", "ingest", "--data", dir, "--replace", posts)
	wantSaid(t, said, " replaced")
	printed, _ = storeCommand(t, 0, "", "events", "--data", dir, "--all", "--format", "json")
	wantOldIDs(t, printed)
}

func TestAVersion1StoreOnAFullDiskCanStillBeRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		return // it has no limit on the size of a file
	}
	dir, _ := copyOfOldStore(t)
	child := childCommand(t.Context(), "events", "--data", dir, "--all", "--format", "json")
	limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f 70; exec "$@"`, "sh"}, child.Args...)...)
	limited.Env = child.Env
	printed, err := limited.Output()
	if err != nil {
		t.Fatal(err)
	}
	wantOldIDs(t, string(printed))
	again, _ := storeCommand(t, 0, "", "events", "--data", dir, "--all", "--format", "json")
	wantOldIDs(t, again)
}

func TestCopyMakesABackupAndReplacesOneOnlyIfTold(t *testing.T) {
	dir, _ := copyOfOldStore(t)
	backup := filepath.Join(t.TempDir(), "backup")
	storeCommand(t, 0, "", "copy", "--data", dir, "--to", backup)
	printed, _ := storeCommand(t, 0, "", "events", "--data", backup, "--all", "--format", "json")
	wantOldIDs(t, printed)

	_, said := storeCommand(t, 0, "", "hide", "--data", dir, "--author", "user2")
	wantSaid(t, said, "Posts taken back: 1")
	_, said = storeCommand(t, exitFailure, "", "copy", "--data", dir, "--to", backup)
	wantSaid(t, said, "--overwrite")
	storeCommand(t, 0, "", "copy", "--data", dir, "--to", backup, "--overwrite")
	wantStoredCalendar(t, backup, wholeCalendar(t, "events", "--data", dir))
	blocked, _ := storeCommand(t, 0, "", "hide", "--data", backup, "--author")
	wantSaid(t, blocked, "user2")
	_, said = storeCommand(t, exitUsage, "", "copy", "--data", dir, "--to", dir+"/.", "--overwrite")
	wantSaid(t, said, "itself")
}

func TestIngestReportsASecondReadingAndADeleteThatMatchesNothing(t *testing.T) {
	const rows = "text,date\nBlue Atlas plays Harbor Hall tomorrow,2026-03-10 23:30\nWow Blue Atlas is touring tomorrow,2026-03-10 23:40\n"
	dir := t.TempDir()
	storeCommand(t, 0, rows, "ingest", "--data", dir, "--tz", "Asia/Tokyo")
	_, said := storeCommand(t, 0, rows, "ingest", "--data", dir, "--tz", "America/Chicago")
	wantSaid(t, said, "2 posts were in the store", "--replace")
	storeCommand(t, 0, rows, "ingest", "--data", dir, "--tz", "America/Chicago", "--replace")
	want, _ := storeCommand(t, 0, rows, "calendar", "--tz", "America/Chicago", "--all", "--format", "json")
	if got := wholeCalendar(t, "events", "--data", dir); got != withoutHistory(want) {
		t.Fatalf("got %s, want %s", got, want)
	}
	_, said = storeCommand(t, 0, `{"delete":{"status":{"id_str":"7"}}}`, "ingest", "--data", dir)
	wantSaid(t, said, "1 delete matched no post")
}
