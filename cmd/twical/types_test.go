package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"twical/internal/eventtype"
	"twical/internal/sample"
)

// expectTypes runs a command line, and returns its output if it ends with that status and message.
func expectTypes(t *testing.T, status int, message string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(t.Context(), args, sample.Open(), &stdout, &stderr); got != status || !strings.Contains(stderr.String(), message) {
		t.Fatalf("%v: status %d with %q, want %d with %q", args, got, &stderr, status, message)
	}
	return stdout.String()
}

func showTypes(t *testing.T, args ...string) (r eventtype.Report) {
	t.Helper()
	out := expectTypes(t, 0, "", append([]string{"types", "show", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(out), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTypesInAFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "models")
	fit := []string{"types", "fit", "--out", dir, "--types", "20", "--sweeps", "30"}
	expectTypes(t, 0, "It is not shown to be better", fit...)
	first := showTypes(t, "--models", dir)
	if len(first.Types) != 20 || first.Version == eventtype.Shipped().Version() || len(showTypes(t, "--models", dir, "--lang", "ta").Types) == 0 {
		t.Errorf("model %s has %d types, or lost the other languages", first.Version, len(first.Types))
	}

	expectTypes(t, 0, "", "types", "label", "--models", dir, "1", "Largest")
	expectTypes(t, 0, "", "types", "label", "--models", dir, "Concert", "Gig")
	expectTypes(t, 0, "", append(fit, "--seed", "2")...)
	if second := showTypes(t, "--models", dir, "Largest"); len(second.Types) != 1 || second.Version == first.Version {
		t.Errorf("after refitting: %+v", second)
	}
	if out := expectTypes(t, 0, "", "calendar", "--all", "--format", "json", "--models", dir); !strings.Contains(out, `"type":"Gig"`) || strings.Contains(out, `"type":"Concert"`) {
		t.Error("the calendar does not use the label")
	}
}

func TestTypesInAStore(t *testing.T) {
	dir := t.TempDir()
	expectTypes(t, 0, "", "ingest", "--data", dir)
	expectTypes(t, 0, "", "types", "label", "--data", dir, "Concert", "Gig")
	fit := []string{"types", "fit", "--data", dir, "--types", "20", "--sweeps", "30"}
	expectTypes(t, 0, "The present model stays", fit...)
	if got := showTypes(t, "--data", dir).Version; got != eventtype.Shipped().Version() {
		t.Errorf("a small fit made %s serve", got)
	}
	expectTypes(t, 0, "The new model serves", append(fit, "--force")...)
	if got := showTypes(t, "--data", dir); len(got.Types) != 20 {
		t.Errorf("%d types", len(got.Types))
	}
	if out := expectTypes(t, 0, "", "events", "--data", dir, "--all", "--type", "Gig"); !strings.Contains(out, "Gig") {
		t.Errorf("no entry has the label: %s", out)
	}
}

func TestTypesFitResumes(t *testing.T) {
	whole, resumed := t.TempDir(), t.TempDir()
	expectTypes(t, 0, "", "types", "fit", "--out", whole, "--sweeps", "20")

	// The closing count is printed between reading and sampling.
	ctx, interrupt := context.WithCancel(t.Context())
	stderr := &interruptingWriter{interrupt: interrupt}
	status := run(ctx, []string{"types", "fit", "--out", resumed, "--sweeps", "20"}, sample.Open(), stderr, stderr)
	if status != exitInterrupted || !strings.Contains(stderr.String(), "--resume") {
		t.Fatalf("status %d: %s", status, stderr)
	}
	expectTypes(t, 0, "", "types", "fit", "--out", resumed, "--resume")
	if a, b := showTypes(t, "--models", whole).Version, showTypes(t, "--models", resumed).Version; a != b {
		t.Errorf("model %s, and after resuming %s", a, b)
	}
	expectTypes(t, exitFailure, "no interrupted fit", "types", "fit", "--out", resumed, "--resume")
}

type interruptingWriter struct {
	strings.Builder
	interrupt func()
}

func (w *interruptingWriter) Write(p []byte) (int, error) {
	w.interrupt()
	return w.Builder.Write(p)
}

func TestTypesMistakesNameTheirCause(t *testing.T) {
	dir := t.TempDir()
	one := filepath.Join(dir, "one.jsonl")
	for name, content := range map[string]string{
		one:                                    `{"created_at": "2026-03-10T14:00:00Z", "text": "Blue Atlas plays on Friday"}`,
		filepath.Join(dir, eventtype.FileName): "twical type model 1\nbroken",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expectTypes(t, exitUsage, "unknown command", "types", "list")
	expectTypes(t, exitUsage, "--out DIR", "types", "fit")
	expectTypes(t, exitUsage, "--types must be", "types", "fit", "--out", dir, "--types", "5000")
	expectTypes(t, exitUsage, "where to keep", "types", "label", "1", "X")
	expectTypes(t, exitUsage, "no type 101", "types", "label", "--models", t.TempDir(), "101", "X")
	expectTypes(t, exitUsage, `"Sprots" is not one of`, "types", "show", "Sprots")
	expectTypes(t, exitUsage, `not for "fr"`, "types", "show", "--lang", "fr")
	expectTypes(t, exitFailure, "too few posts", "types", "fit", "--out", dir, one)
	expectTypes(t, exitFailure, "not a directory", "types", "fit", "--out", filepath.Join(one, "models"))
	expectTypes(t, exitFailure, "--models", "types", "show", "--models", filepath.Join(dir, "missing"))
	expectTypes(t, exitFailure, "types.model: the type model is cut short or damaged", "types", "show", "--models", dir)
}
