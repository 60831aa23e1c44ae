package main

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"twical/internal/sample"
)

// storeCommand runs a command line that must end with a status, and returns what it printed.
func storeCommand(t testing.TB, status int, stdin string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, messages bytes.Buffer
	if got := run(t.Context(), args, strings.NewReader(stdin), &out, &messages); got != status {
		t.Fatalf("%q ended with status %d, not %d: %s", args, got, status, &messages)
	}
	return out.String(), messages.String()
}

func wantSaid(t testing.TB, said string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(said, part) {
			t.Fatalf("%q does not say %q", said, part)
		}
	}
}

func wholeCalendar(t testing.TB, args ...string) string {
	t.Helper()
	out, _ := storeCommand(t, 0, "", append(args, "--all", "--format", "json")...)
	return withoutHistory(out)
}

// history matches what depends on the order in which a store got its posts: entries' ids, times and revisions.
var history = regexp.MustCompile(`"id":"[0-9a-f]{16}",("entity")|,"(first_seen|updated)":"[^"]*"|,"revision":\d+`)

func withoutHistory(calendarJSON string) string { return history.ReplaceAllString(calendarJSON, "$1") }

func wantStoredCalendar(t testing.TB, dir, want string) {
	t.Helper()
	if got := wholeCalendar(t, "events", "--data", dir); got != want || !strings.Contains(want, `"evidence"`) {
		t.Fatalf("the store's calendar has %d bytes, and is not the %d that 'calendar' prints", len(got), len(want))
	}
}

func sampleFile(t *testing.T) (path, posts string) {
	data, err := io.ReadAll(sample.Open())
	path = filepath.Join(t.TempDir(), "posts.jsonl")
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path, string(data)
}

func TestTheClosingLineAccountsForPostsThatDidNotCount(t *testing.T) {
	const post = `{"id": "1", "user": "ada", "created_at": "2026-03-10T14:00:00Z", "text": "Blue Atlas releases Paper Moons on Friday"}`
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "post.jsonl")
	if err := os.WriteFile(file, []byte(post), 0o600); err != nil {
		t.Fatal(err)
	}
	_, said := storeCommand(t, 0, "", "ingest", "--data", dir, file, file, file)
	wantSaid(t, said, "2 duplicates")
	_, said = storeCommand(t, 0, "", "hide", "--data", dir, "--author", "Nobody")
	wantSaid(t, said, "No post that counts is by")
	storeCommand(t, 0, "", "hide", "--data", dir, "--author", "ada")
	_, said = storeCommand(t, 0, "", "ingest", "--data", dir, file)
	wantSaid(t, said, "1 refused as deleted or blocked")
}

// TestChildProcess is twical itself, for tests that need a process to kill or limit.
func TestChildProcess(*testing.T) {
	if os.Getenv("TWICAL_TEST_CHILD") != "" {
		os.Args = append([]string{"twical"}, flag.Args()...)
		main()
	}
}

func childCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, os.Args[0], append([]string{"-test.run=^TestChildProcess$", "--"}, args...)...)
	cmd.Env = append(os.Environ(), "TWICAL_TEST_CHILD=1")
	return cmd
}

func TestIngestInPartsGivesWhatCalendarPrints(t *testing.T) {
	file, posts := sampleFile(t)
	dir, half := t.TempDir(), strings.LastIndex(posts[:len(posts)/2], "\n")
	storeCommand(t, 0, posts[half:], "ingest", "--data", dir)
	storeCommand(t, 0, "", "repartition", "--data", dir, "4")
	storeCommand(t, 0, "", "ingest", "--data", dir, file)
	wantStoredCalendar(t, dir, wholeCalendar(t, "calendar", file))
}

// killIngests kills ingests of a file at random moments, twice for each new store, and runs them again.
func killIngests(t *testing.T, file string, stores int) {
	want, start := wholeCalendar(t, "calendar", file), time.Now()
	if out, err := childCommand(t.Context(), "ingest", "--data", t.TempDir(), file).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	whole, killed := time.Since(start), 0
	for i := range stores {
		dir := t.TempDir()
		for _, moment := range []float64{(float64(i) + rand.Float64()) / float64(stores), rand.Float64()} {
			start = time.Now()
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(moment*float64(whole)))
			child := childCommand(ctx, "ingest", "--data", dir, file)
			out, err := child.CombinedOutput()
			if err != nil && (ctx.Err() == nil || bytes.Contains(out, []byte("twical:"))) {
				t.Fatalf("%v: %s", err, out)
			} else if err != nil {
				killed++
			} else { // the machine was busier when the whole was timed
				whole = min(whole, time.Since(start))
			}
			cancel()
		}
		storeCommand(t, 0, "", "ingest", "--data", dir, file)
		wantStoredCalendar(t, dir, want)
	}
	if t.Logf("killed %d ingests", killed); killed == 0 {
		t.Fatal("every ingest ended before its kill")
	}
}

func TestIngestSurvivesSIGKILL(t *testing.T) {
	file, _ := sampleFile(t)
	killIngests(t, file, 6)
}

func TestSeveralProcessesShareAStore(t *testing.T) {
	file, posts := sampleFile(t)
	dir, lines := t.TempDir(), strings.SplitAfter(posts, "\n")
	results := make(chan error)
	for i := range 3 {
		child := childCommand(t.Context(), "ingest", "--data", dir)
		child.Stdin = strings.NewReader(strings.Join(lines[i*len(lines)/4:(i+2)*len(lines)/4], ""))
		go func() {
			out, err := child.CombinedOutput()
			if err != nil {
				err = errors.New(string(out))
			}
			results <- err
		}()
	}
	if err := errors.Join(<-results, <-results, <-results); err != nil {
		t.Fatal(err)
	}
	wantStoredCalendar(t, dir, wholeCalendar(t, "calendar", file))
}

func TestIngestExplainsAFailedWriteAndLosesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs ulimit")
	}
	file, _ := sampleFile(t)
	dir := t.TempDir()
	child := childCommand(t.Context(), "ingest", "--data", dir, file)
	limited := exec.Command("sh", append([]string{"-c", `ulimit -f 120 && exec "$@"`, "sh"}, child.Args...)...)
	limited.Env = child.Env
	out, _ := limited.CombinedOutput()
	if wantSaid(t, string(out), "twical.db", "space"); limited.ProcessState.ExitCode() != exitFailure {
		t.Fatalf("got %v", limited.ProcessState)
	}
	storeCommand(t, 0, "", "ingest", "--data", dir, file)
	wantStoredCalendar(t, dir, wholeCalendar(t, "calendar", file))
}

// interruptAtEnd is input that is interrupted just as it ends.
type interruptAtEnd func()

func (interrupt interruptAtEnd) Read([]byte) (int, error) {
	interrupt()
	return 0, io.EOF
}

func TestIngestSaysHowToGoOnAfterCtrlC(t *testing.T) {
	file, posts := sampleFile(t)
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var messages bytes.Buffer
	stdin := io.MultiReader(strings.NewReader(posts), interruptAtEnd(interrupt))
	if status := run(ctx, []string{"ingest", "--data", dir}, stdin, io.Discard, &messages); status != exitInterrupted {
		t.Fatalf("status %d: %s", status, &messages)
	}
	wantSaid(t, messages.String(), "again", "interrupted")
	storeCommand(t, 0, "", "ingest", "--data", dir, file)
	wantStoredCalendar(t, dir, wholeCalendar(t, "calendar", file))
}

func TestCtrlCLeavesAPipesPostsOnTheCalendar(t *testing.T) {
	file, posts := sampleFile(t)
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	// The copies outnumber the batches that can wait, so the first is stored before the end is read.
	stdin := io.MultiReader(strings.NewReader(strings.Repeat(posts, 2*runtime.GOMAXPROCS(0)+3)), interruptAtEnd(interrupt))
	if status := run(ctx, []string{"ingest", "--data", dir}, stdin, io.Discard, io.Discard); status != exitInterrupted {
		t.Fatalf("status %d", status)
	}
	wantStoredCalendar(t, dir, wholeCalendar(t, "calendar", file))
}

func TestAStoreThatFailsAfterCtrlCIsAFailure(t *testing.T) {
	dir := t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(dir, "twical.db")+"?_pragma=busy_timeout(300000)")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	breakStore := interruptAtEnd(func() {
		if _, err := db.Exec("DROP TABLE IF EXISTS objects"); err != nil {
			t.Error(err)
		}
		interrupt()
	})
	var messages bytes.Buffer
	if status := run(ctx, []string{"ingest", "--data", dir}, breakStore, io.Discard, &messages); status != exitFailure {
		t.Fatalf("status %d: %s", status, &messages)
	}
	wantSaid(t, messages.String(), "may lack the last posts", "twical.db")
}

func TestIngestReportsWhatItCannotTake(t *testing.T) {
	dir := t.TempDir()
	_, said := storeCommand(t, 0, `{"id": "1", "created_at": "2001-03-10T14:00:00Z", "text": "an old post"}
{"id": "2", "created_at": "2199-03-10T14:00:00Z", "text": "a post from the future"}
{"id": "3", "created_at": 
`, "ingest", "--data", dir)
	wantSaid(t, said, "more than a day ahead", "1 post read, 2 skipped")

	_, said = storeCommand(t, exitUsage, "", "ingest", "--sample")
	wantSaid(t, said, "--data")
	_, said = storeCommand(t, exitFailure, "", "ingest", "--sample", "--data", filepath.Join(dir, "twical.db", "below"))
	wantSaid(t, said, "cannot make the store's folder")
	_, said = storeCommand(t, exitFailure, "", "ingest", "--data", filepath.Join(dir, "missing"), "mistyped.jsonl")
	wantSaid(t, said, "mistyped.jsonl: no such file")
	_, said = storeCommand(t, exitFailure, "", "events", "--data", filepath.Join(dir, "missing"))
	wantSaid(t, said, "no store", "twical ingest")
}

func TestAPostThatComesAgainAsPrivateLeavesTheStore(t *testing.T) {
	const status = `{"id":"%d","uri":"https://a.example/s/%[1]d","created_at":"2026-03-10T12:00:00Z","visibility":"%s",` +
		`"account":{"acct":"fan%[1]d@a.example"},"content":"<p>%[3]s</p>"}` + "\n"
	texts := []string{"Blue Atlas play Harbor Hall on March 13", "Got tickets for the Blue Atlas concert on March 13", "Who else sees Blue Atlas on March 13? zebra"}
	var public string
	for i, text := range texts {
		public += fmt.Sprintf(status, i+1, "public", text)
	}
	private := fmt.Sprintf(status, 3, "private", texts[2])
	for _, c := range []struct {
		loads  []string
		quoted bool
	}{{[]string{public}, true}, {[]string{public, private}, false}, {[]string{private, public}, false}} {
		store := t.TempDir()
		for _, posts := range c.loads {
			storeCommand(t, 0, posts, "ingest", "--data", store, "-")
		}
		if got := wholeCalendar(t, "events", "--data", store); !strings.Contains(got, "tickets") || strings.Contains(got, "zebra") != c.quoted {
			t.Errorf("after %q, the calendar is %s", c.loads, got)
		}
	}
}
