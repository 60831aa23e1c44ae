package main

// Every post in these tests is invented.

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/internal/input"
)

const fridayPost = `{"id":"1","created_at":"2026-03-10T14:00:00-04:00","lang":"en","text":"🎉 Tom &amp; Jo play on Friday"}` + "\n"

func runWithInput(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	status = run(t.Context(), args, strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

func TestTheCommandReadsParquetAndSpreadsheets(t *testing.T) {
	for _, name := range []string{"bluesky-post-views.parquet", "sheet.xlsx"} {
		_, said := storeCommand(t, 0, "", "tag", filepath.Join("../../internal/input/testdata/formats", name))
		wantSaid(t, said, "3 posts read")
	}
}

func TestTagPrintsEachPostAndCounts(t *testing.T) {
	in := fridayPost + "{oops\n" + `{"id":"1","deleted":true}` + "\n" + `{"id":"2","lang":"fr","text":"Concert vendredi"}` + "\n" + fridayPost
	status, stdout, stderr := runWithInput(t, in, "tag")
	want := "twical: standard input:2: the JSON is cut off before its end\n3 posts read, 1 skipped, 2 dated, 1 in unsupported languages, 1 delete\n"
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if status != 0 || stderr != want || len(lines) != 3 || lines[0] != lines[2] {
		t.Fatalf("status %d\n%s%s", status, stdout, stderr)
	}
	if !json.Valid([]byte(lines[0])) || !strings.Contains(lines[0], `"dates":[{"text":"Friday","start":19,"end":25,"date":"2026-03-13"}]`) {
		t.Errorf("got %s", lines[0])
	}
	if want := `{"id":"2","created_at":null,"lang":"fr","text":"Concert vendredi","is_event":false,"tokens":[],"entities":[],"events":[],"dates":[],"places":[]}`; lines[1] != want {
		t.Errorf("got %s", lines[1])
	}
}

func TestTagDatesPlainLinesFromAt(t *testing.T) {
	for at, want := range map[string]string{"": `"dates":[]`, "2026-03-10": `"2026-03-11"`, "2026-03-10T01:00:00+09:00": `"2026-03-11"`} {
		if _, stdout, stderr := runWithInput(t, "We play tomorrow\n", "tag", "--at", at); !strings.Contains(stdout, want) {
			t.Errorf("--at %q gave %s%s", at, stdout, stderr)
		}
	}
}

func TestTagPrintsAllOfAPageWithMuchOutput(t *testing.T) {
	long := `{"text":"` + strings.Repeat("we go ", input.MaxTextBytes/6) + `","lang":"en"},`
	_, stdout, stderr := runWithInput(t, `{"data":[`+strings.Repeat(long, 6)+`{"id":"last","text":"a"}]}`, "tag")
	if lines := strings.Split(strings.TrimSpace(stdout), "\n"); len(stdout) < 8<<20 || len(lines) != 7 || !strings.HasPrefix(lines[6], `{"id":"last"`) {
		t.Errorf("got %d bytes in %d lines\n%s", len(stdout), len(lines), stderr)
	}
}

func TestInputExitStatuses(t *testing.T) {
	dir := t.TempDir()
	good, empty := filepath.Join(dir, "good.jsonl"), filepath.Join(dir, "empty.jsonl")
	if err := errors.Join(os.WriteFile(good, []byte(fridayPost), 0o600), os.WriteFile(empty, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	// No feed is reached: each of these command lines is refused before it connects.
	feed := func(name string, more ...string) []string {
		return append([]string{"ingest", "--data", dir, "--source", name, "--source-url", "http://127.0.0.1:0"}, more...)
	}
	t.Setenv("TWICAL_X_TOKEN", "")
	for _, c := range []struct {
		args          []string
		status, posts int
		says          string
	}{
		{[]string{"tag", good, "-"}, 0, 3, "3 posts read, 1 skipped"},
		{[]string{"tag", "--strict"}, 1, 1, "standard input:2: the record is not a JSON object"},
		{[]string{"tag", empty, good}, 1, 1, "empty.jsonl: the file holds no post"},
		{[]string{"tag", good + "x", good}, 1, 1, "good.jsonlx: "},
		{[]string{"calendar", empty}, 1, 0, "0 posts read"},
		{[]string{"tag", good, "--match", "nasa,jo"}, 0, 1, "1 matched"},
		{[]string{"tag", good, "--match", "nasa"}, 0, 0, "0 matched"},
		{[]string{"tag", "--date-order", "ymd"}, 2, 0, "dmy or mdy"},
		{[]string{"tag", "--encoding", "morse"}, 2, 0, "--encoding"},
		{[]string{"tag", "--at", "soon"}, 2, 0, "--at"},
		{feed("x"), 2, 0, "--max-posts"},
		{feed("x", "--max-posts", "5"), 2, 0, "set TWICAL_X_TOKEN"},
		{feed("bluesky", good), 2, 0, "not both"},
		{feed("myspace"), 2, 0, "bluesky, mastodon or x"},
	} {
		status, stdout, stderr := runWithInput(t, fridayPost+"oops\n"+fridayPost, c.args...)
		if status != c.status || strings.Count(stdout, "\n") != c.posts || !strings.Contains(stderr, c.says) {
			t.Errorf("%v: status %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
}
