package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"twical/shared/twical"
)

func TestIngestDeliversAlertsAndOutlivesADeadReceiver(t *testing.T) {
	var up atomic.Bool
	received := make(chan twical.AlertMessage, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var m twical.AlertMessage
		if !up.Load() || json.NewDecoder(r.Body).Decode(&m) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		received <- m
	}))
	defer receiver.Close()
	var posts strings.Builder
	for i, text := range []string{"Blue Atlas releases Paper Moons", "Cannot wait to see Blue Atlas play", "Blue Atlas will perform the whole album"} {
		fmt.Fprintf(&posts, `{"id": "%d", "user": "a%[1]d", "created_at": "2026-03-10T18:00:00Z", "text": "%s tomorrow"}`+"\n", i+1, text)
	}

	dir := t.TempDir()
	secret, _ := storeCommand(t, 0, "", "alerts", "add", "--data", dir, "bands", "--all", "--from", "2026-03-01", "--entity", "blue atlas", "--webhook", receiver.URL+"/password")
	wantSaid(t, secret, "whsec_")
	_, said := storeCommand(t, 0, posts.String(), "ingest", "--data", dir)
	wantSaid(t, said, "alert bands waits: the receiver answered 503")
	table, _ := storeCommand(t, 0, "", "alerts", "list", "--data", dir)
	list, _ := storeCommand(t, 0, "", "alerts", "list", "--data", dir, "--format", "json")
	wantSaid(t, table, "bands", receiver.URL, "503")
	if shown := said + table + list; strings.Contains(shown, "password") || strings.Contains(shown, secret[6:30]) {
		t.Errorf("a secret is shown in %s", shown)
	}
	storeCommand(t, exitFailure, "", "alerts", "test", "--data", dir, "bands")

	up.Store(true)
	storeCommand(t, 0, posts.String(), "ingest", "--data", dir)
	storeCommand(t, 0, "", "alerts", "test", "--data", dir, "bands")
	if len(received) != 2 {
		t.Fatalf("got %d messages, want the change and the test", len(received))
	}
	wantSaid(t, (<-received).Text, "Added: ", "Blue Atlas")
	storeCommand(t, 0, "", "alerts", "remove", "--data", dir, "bands")
	_, said = storeCommand(t, exitFailure, "", "alerts", "remove", "--data", dir, "bands")
	wantSaid(t, said, "no alert of that name")
}

func TestWrongUsageMakesNoStore(t *testing.T) {
	const webhook = "http://127.0.0.1:1/never-called"
	for cause, args := range map[string][]string{
		"https://":      {"alerts", "add", "bands", "--webhook", "hooks.example/1"},
		"cannot name":   {"alerts", "add", "two words", "--webhook", webhook},
		"--to":          {"alerts", "add", "bands", "--to", "soon", "--webhook", webhook},
		"--retention":   {"ingest", "--sample", "--retention", "-1"},
		"days, not -30": {"serve", "--addr", "127.0.0.1:0", "--retention", "-30"},
	} {
		dir := filepath.Join(t.TempDir(), "store")
		_, said := storeCommand(t, exitUsage, "", append(args, "--data", dir)...)
		wantSaid(t, said, cause)
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%v made the store", args)
		}
	}
}
