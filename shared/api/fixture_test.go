package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

const secretText = "the words of a post"

var (
	now    = time.Date(2026, time.March, 10, 12, 0, 0, 0, time.UTC)
	newest = post.DayOf(now)
)

// invented returns a calendar that starts on the day of its newest post. Ids are DAY-RANK.
func invented(days, entriesADay int, text string) *calendar.Memory {
	var details []calendar.Detail
	for day := newest; day < newest+post.Day(days); day++ {
		for rank := range entriesADay {
			details = append(details, calendar.Detail{
				Entry: calendar.Entry{
					ID: fmt.Sprint(int(day-newest), "-", rank), Entity: fmt.Sprint("Band ", rank), Phrase: "plays",
					Type: []string{"Concert", "Sports"}[rank%2], TypeProbability: 0.9, Score: float64(entriesADay - rank),
					Posts: 9, Authors: 8, Lang: "en", Until: &day,
					Title: "A concert", Confidence: 0.8, Status: calendar.Rescheduled, PreviousDate: new(day - 1), Time: "20:00", Offset: "-04:00",
					Place: "Harbor Hall", FirstSeen: now, Updated: now, Revision: 2, Edited: true, Aliases: []string{"#band"}, UnknownAuthors: 1,
					Evidence: []calendar.Evidence{
						{ID: "1", Source: "x", CreatedAt: now, URL: "https://example.com/1", Text: text},
						{ID: "2", CreatedAt: now, URL: "javascript:alert(1)", Text: text},
					},
				},
				Date: day, Phrases: []calendar.PhraseCount{{Phrase: "plays", Posts: 9}},
				Mentions: []calendar.DayCount{{Date: day, Posts: 9}}, MergedIDs: []string{"old"},
				Reasons: []calendar.Reason{{Text: "Many authors", Weight: 1}},
			})
		}
	}
	return calendar.NewMemory(details, []calendar.Type{{Label: "Concert", Share: 0.5}},
		calendar.Status{Posts: 99, NewestPost: now, LastFold: now})
}

// withWrites adds the local routes. Its AddPosts takes each line that has a text.
func withWrites(options Options) Options {
	options.AddPosts = func(_ context.Context, body []byte) (Receipt, error) {
		return Receipt{Accepted: strings.Count(string(body), `"text"`)}, nil
	}
	options.Tag = func(p *post.Post) (json.RawMessage, error) {
		return json.Marshal(map[string]any{
			"id": p.ID, "created_at": p.CreatedAt, "lang": "en", "text": p.Text, "is_event": false,
			"tokens": []any{}, "entities": []any{}, "events": []any{}, "dates": []any{},
		})
	}
	return options
}

func handlerOf(reader calendar.Reader, options Options) http.Handler {
	options.Now = func() time.Time { return now }
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	return New(reader, options)
}

// request makes a request that came in on loopback. A body makes it a POST.
func request(target, body string, header ...string) *http.Request {
	method, content := http.MethodGet, io.Reader(nil)
	if body != "" {
		method, content = http.MethodPost, strings.NewReader(body)
	}
	r := httptest.NewRequest(method, target, content)
	r.Host = "localhost:8080"
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	return arrivedAt(r, "127.0.0.1")
}

func arrivedAt(r *http.Request, ip string) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP(ip)}))
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func decode[T any](t *testing.T, w *httptest.ResponseRecorder) (value T) {
	t.Helper()
	if err := json.Unmarshal(w.Body.Bytes(), &value); err != nil {
		t.Fatalf("%v in %.200s", err, w.Body)
	}
	return value
}

func wantProblem(t *testing.T, w *httptest.ResponseRecorder, status int, parameter string) {
	t.Helper()
	problem := decode[Problem](t, w)
	if w.Code != status || problem.Status != status || problem.Parameter != parameter ||
		w.Header().Get("Content-Type") != "application/problem+json" {
		t.Errorf("got %d %.200s, want %d about %q", w.Code, w.Body, status, parameter)
	}
}

// dataRoutes are all the routes that tell anything of the calendar.
var dataRoutes = []string{"/v1/events", "/v1/events/0-0", "/v1/events.ics", "/v1/events.atom", "/v1/events.csv", "/v1/types", "/v1/status"}
