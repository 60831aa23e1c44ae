package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"twical/internal/awsclient/awstest"
)

func TestIngestStreamSendsNativeRecordsInTheGivenZone(t *testing.T) {
	calls := make(chan string, 10)
	awstest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		var call struct {
			StreamName string
			Records    []struct{ Data []byte }
		}
		if err := json.NewDecoder(r.Body).Decode(&call); err != nil {
			t.Error(err)
		}
		calls <- fmt.Sprintf("%s", call)
		fmt.Fprintf(w, `{"Records": [{}%s]}`, strings.Repeat(", {}", len(call.Records)-1))
	})
	stdin := strings.NewReader(`{"id": "1", "created_at": "2026-03-10T18:00:00Z", "text": "An invented post"}
{"id": "2", "created_at": "2026-03-10T14:00:00-04:00", "text": "Another, with its own offset"}`)
	var stderr strings.Builder
	if status := run(t.Context(), []string{"ingest", "--stream", "posts", "--tz", "Asia/Kolkata"}, stdin, io.Discard, &stderr); status != 0 {
		t.Fatalf("status %d: %s", status, &stderr)
	}
	call := <-calls
	if len(calls) > 0 {
		call += <-calls
	}
	for _, want := range []string{"{posts ", `"utc_offset":19800`, `"utc_offset":-14400`, "An invented post"} {
		if !strings.Contains(call, want) {
			t.Errorf("%s lacks %s", call, want)
		}
	}
}

func TestDeploymentErrorsNameTheirCause(t *testing.T) {
	awstest.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		if r.Header.Get("X-Amz-Target") != "" {
			io.WriteString(w, `{"__type": "ResourceNotFoundException"}`)
		} else {
			io.WriteString(w, `<ErrorResponse><Error><Code>ValidationError</Code></Error></ErrorResponse>`)
		}
	})
	for line, want := range map[string]struct {
		status int
		text   string
	}{
		"ingest --sample --stream gone":          {exitFailure, `no stream "gone"`},
		"ingest --sample --stack gone":           {exitFailure, `no stack "gone"`},
		"hide --stack gone Name":                 {exitFailure, `no stack "gone"`},
		"redrive --stack gone":                   {exitFailure, `no stack "gone"`},
		"redrive":                                {exitUsage, "stack"},
		"repartition --stack gone 3":             {exitFailure, `no stack "gone"`},
		"ingest --sample --stream a --stack b":   {exitUsage, "stream"},
		"ingest --sample --stream a --models in": {exitUsage, "--models"},
	} {
		var stderr strings.Builder
		if status := run(t.Context(), strings.Fields(line), nil, io.Discard, &stderr); status != want.status || !strings.Contains(stderr.String(), want.text) {
			t.Errorf("%s: status %d: %s", line, status, &stderr)
		}
	}
}
