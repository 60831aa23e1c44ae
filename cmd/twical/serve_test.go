package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"twical/internal/sourcetest"
	"twical/shared/api/remote"
)

// startServe runs `twical serve` on a free port. stop is the signal, after which it must end well.
func startServe(t *testing.T, stdin io.Reader, args ...string) (address string, stop func()) {
	t.Helper()
	ctx, signal := context.WithCancel(context.Background())
	messages, stderr := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer stderr.Close()
		status <- run(ctx, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...), stdin, io.Discard, stderr)
	}()
	var said strings.Builder
	for lines := bufio.NewScanner(messages); address == "" && lines.Scan(); said.WriteString(lines.Text()) {
		address = regexp.MustCompile(`http://\S+/`).FindString(lines.Text())
	}
	var listening sync.WaitGroup
	listening.Go(func() { _, _ = io.Copy(&said, messages) })
	stop = sync.OnceFunc(func() {
		signal()
		if listening.Wait(); <-status != 0 {
			t.Errorf("serve failed: %s", &said)
		}
	})
	t.Cleanup(stop)
	if address == "" {
		t.FailNow()
	}
	return address, stop
}

// ask gets an address, or posts a body to it.
func ask(t *testing.T, address, body string) (status int, answer string) {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func awaitAnswer(t *testing.T, address, part string) {
	t.Helper()
	for waiting := sourcetest.Context(t); ; time.Sleep(20 * time.Millisecond) {
		if _, answer := ask(t, address, ""); strings.Contains(answer, part) {
			return
		} else if waiting.Err() != nil {
			t.Fatalf("%.300s never said %s", answer, part)
		}
	}
}

// silentInput is a pipe that stays open and brings nothing, as a parent process often leaves.
func silentInput(t *testing.T) io.Reader {
	reader, writer := io.Pipe()
	t.Cleanup(func() { writer.Close() })
	return reader
}

func TestServeKeepsWhatItAcknowledged(t *testing.T) {
	dir := t.TempDir()
	_, posts := sampleFile(t)
	address, stop := startServe(t, silentInput(t), "--data", dir)
	_, receipt := ask(t, address+"v1/posts", posts+"{oops\n"+`{"text": "late", "created_at": "2999-01-01T00:00:00Z"}`)
	wantSaid(t, receipt, `"skipped":2`, "body:", "a day ahead")
	if status, answer := ask(t, address+"v1/posts", "no posts here"); status != http.StatusBadRequest {
		t.Errorf("got %d %s", status, answer)
	}
	stop()
	wantStoredCalendar(t, dir, wholeCalendar(t, "calendar", "--sample"))
}

func TestServingTheSampleStoresNothingAndAgreesWithCalendar(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(serveTokenVariable, "invented-secret")
	t.Setenv(remote.TokenVariable, "invented-secret")
	address, _ := startServe(t, silentInput(t), "--sample")
	if status, _ := ask(t, address+"v1/events", ""); status != http.StatusUnauthorized {
		t.Errorf("without the token, got %d", status)
	}
	want, _ := storeCommand(t, 0, "", "calendar", "--sample", "--format", "json")
	if _, got := ask(t, address+"v1/events?token=invented-secret", ""); withoutHistory(got) != withoutHistory(want) {
		t.Errorf("the API gave %.300s\nand calendar %.300s", got, want)
	}
	if got, _ := storeCommand(t, 0, "", "events", "--api", address, "--format", "json"); withoutHistory(got) != withoutHistory(want) {
		t.Errorf("events --api gave %.300s", got)
	}
	_, tagged := ask(t, address+"v1/tag?token=invented-secret", `{"text": "see you tomorrow", "created_at": "2026-03-10T23:00:00+09:00"}`)
	wantSaid(t, tagged, `"date":"2026-03-11"`)
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("serve left %v", files)
	}
}

func TestServeReadsAPipeAndTakesNoPostsThatItCannotKeep(t *testing.T) {
	const post = `{"created_at": "2026-03-10T14:00:00Z", "text": "We will see Odessa Finchley in concert on Friday"}` + "\n"
	address, _ := startServe(t, strings.NewReader(post))
	awaitAnswer(t, address+"v1/status", "2026-03-10T14:00:00Z")
	if status, answer := ask(t, address+"v1/posts", post); status != http.StatusConflict {
		t.Errorf("got %d %s", status, answer)
	}
}

func TestServeFollowsAFeed(t *testing.T) {
	feed := (&sourcetest.Jetstream{Posts: 50}).Serve(t)
	address, _ := startServe(t, silentInput(t), "--data", t.TempDir(), "--source", "bluesky", "--source-url", feed, "--max-posts", "50")
	awaitAnswer(t, address+"v1/status", `"newest_post"`)
}

func TestAReceiptSaysThatTheBodyWasCutOffHoweverManyRecordsWereBad(t *testing.T) {
	var body bytes.Buffer
	packer := gzip.NewWriter(&body)
	fmt.Fprintln(packer, `{"created_at": "2026-03-10T14:00:00Z", "text": "hello"}`)
	fmt.Fprint(packer, strings.Repeat("{}\n", 2*maxReceiptProblems))
	if err := packer.Flush(); err != nil {
		t.Fatal(err)
	}
	address, _ := startServe(t, silentInput(t), "--data", t.TempDir())
	_, receipt := ask(t, address+"v1/posts", body.String())
	wantSaid(t, receipt, `"accepted":1`, "the file is cut off")
}
