//go:build browser

package webtest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// binary is the twical that TestMain built.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "webtest")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "twical")
	if out, err := exec.Command("go", "build", "-o", binary, "twical/cmd/twical").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	defer startChromium()()
	m.Run()
}

// serve starts `twical serve` and returns its address. When the test ends it must stop cleanly.
func serve(t testing.TB, args ...string) string {
	t.Helper()
	return serveWith(t, nil, args...)
}

// serveWith is serve with more environment variables.
func serveWith(t testing.TB, env []string, args ...string) string {
	t.Helper()
	cmd := exec.Command(binary, append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	cmd.Env = append(os.Environ(), env...)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // Wait reports a server that had already ended
		rest, _ := io.ReadAll(stderr)
		if err := cmd.Wait(); err != nil || len(rest) > 0 {
			t.Errorf("serve ended with %v: %s", err, rest)
		}
	})
	var said strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if address := regexp.MustCompile(`http://\S+/`).FindString(lines.Text()); address != "" {
			return address
		}
		fmt.Fprintln(&said, lines.Text())
	}
	t.Fatalf("serve did not start: %s", &said)
	return ""
}

// hostile ends a post with markup, quotation marks, controls and the separators of each feed.
const hostile = ` <img src=x onerror="document.title='run'"></blockquote> a,b;c\ "q" ]]> &lt;` + "\x1b[2J\r\nEND:VEVENT"

// announce posts, as twelve invented authors, that a band plays on a day of March 2026.
func announce(t testing.TB, address, band string, day int, ending string) {
	t.Helper()
	wordings := []string{
		"going to see %s in concert on March %d", "so glad that %s will perform on March %d",
		"my sister has tickets to see %s on March %d", "who else is seeing %s live on March %d?",
	}
	var body bytes.Buffer
	for i := range 12 {
		text := []string{"", "ok so ", "well, "}[i%3] + fmt.Sprintf(wordings[i%4], band, day)
		if i >= len(wordings) { // posts that all end alike would be one voice, and make no entry
			text += ending
		}
		must(t, json.NewEncoder(&body).Encode(map[string]string{
			"user": fmt.Sprint(band, i), "lang": "en", "url": []string{"https://example.com/a", "javascript:alert(1)"}[i%2],
			"created_at": time.Date(2026, time.March, 12, 9, i, 0, 0, time.UTC).Format(time.RFC3339),
			"text":       text,
		}))
	}
	response, err := http.Post(address+"v1/posts", "application/x-ndjson", &body)
	must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("adding posts: %s", response.Status)
	}
}

func get(t testing.TB, address string) []byte {
	t.Helper()
	response, err := http.Get(address)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", address, response.Status, err)
	}
	return body
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
