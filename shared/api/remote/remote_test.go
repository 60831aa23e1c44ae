package remote

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"twical/internal/awsclient/awstest"
	"twical/shared/api"
	"twical/shared/calendar"
	"twical/shared/post"
)

// connect returns a client of handler, for a user with dummy AWS credentials.
func connect(t *testing.T, handler http.Handler, suffix string) *Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	awstest.Use(t, server.URL)
	t.Setenv(TokenVariable, "")
	client, err := New(t.Context(), server.URL+suffix)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// invented has three days over two years, of which the first is too large for one page.
func invented() calendar.Reader {
	var details []calendar.Detail
	for i := range 42 {
		details = append(details, calendar.Detail{
			Date: post.NewDay(2026, 3, 13) + post.Day(max(0, i-39)*366),
			Entry: calendar.Entry{
				ID: fmt.Sprintf("%010x", i), Entity: fmt.Sprint("Blue Atlas ", i), Lang: "en", Score: float64(100 - i),
				Related: []string{}, Evidence: []calendar.Evidence{{ID: "1", Text: strings.Repeat("x", 90_000)}},
			},
		})
	}
	return calendar.NewMemory(details, []calendar.Type{{Label: "Music", Phrases: []string{"gig"}, Entities: []string{"Blue Atlas"}}}, calendar.Status{Posts: 7})
}

func TestAnswersEqualTheServersOwn(t *testing.T) {
	ctx, local := t.Context(), invented()
	client := connect(t, api.New(local, api.Options{Token: "secret"}), "/?token=secret")
	var longList []string
	for i := 1000; i > 0; i-- {
		longList = append(longList, fmt.Sprint("blue, atlas ", i*20%1001))
	}
	for _, q := range []calendar.Query{
		{From: calendar.MinDay, To: calendar.MaxDay},
		{From: post.NewDay(2026, 3, 1), To: post.NewDay(2026, 3, 31), Top: 2, Search: "atlas 1"},
		{From: calendar.MinDay, To: calendar.MaxDay, Best: 41},
		{From: calendar.MinDay, To: calendar.MaxDay, Top: 3, Entities: longList},
	} {
		want, _ := local.Events(ctx, q)
		if got, err := client.Events(ctx, q); err != nil || len(want.Days) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %d days, want %d: %v", q, len(got.Days), len(want.Days), err)
		}
	}
	if detail, err := client.Entry(ctx, "0000000003"); err != nil || detail.Entity != "Blue Atlas 3" {
		t.Errorf("got entry %q, %v", detail.Entity, err)
	}
	for _, id := range []string{"ffff", "../status"} {
		if _, err := client.Entry(ctx, id); !errors.Is(err, calendar.ErrNotFound) {
			t.Errorf("entry %s: got %v", id, err)
		}
	}
	if types, err := client.Types(ctx); err != nil || len(types) != 1 || types[0].Label != "Music" {
		t.Errorf("got types %v, %v", types, err)
	}
}

func TestRequestsAreSignedAndOutlastThrottling(t *testing.T) {
	var calls atomic.Int32
	client := connect(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Authorization"); !strings.Contains(got, "/us-east-1/execute-api/aws4_request") {
			t.Errorf("got Authorization %q", got)
		}
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
		}
		fmt.Fprint(w, `{"posts_counted": 7}`)
	}), "")
	if status, err := client.Status(t.Context()); err != nil || status.Posts != 7 || calls.Load() != 2 {
		t.Errorf("got %+v, %v", status, err)
	}
}

func TestTheAddressGivesTheRegion(t *testing.T) {
	awstest.Use(t, "http://127.0.0.1:1")
	const host = "abc123.execute-api.ap-south-1.amazonaws.com"
	sign, err := signer(t.Context(), host)
	if err != nil {
		t.Fatal(err)
	}
	request := httptest.NewRequest(http.MethodGet, "https://"+host+"/v1/events?q=a+b", nil) // never sent
	if err := sign(request, nil); err != nil || !strings.Contains(request.Header.Get("Authorization"), "/ap-south-1/") || request.URL.RawQuery != "q=a%20b" {
		t.Errorf("got %v, %v, %v", request.URL, request.Header, err)
	}
}

func TestNoSecretGoesOverPlainHTTP(t *testing.T) {
	client, err := New(t.Context(), "http://calendar.invalid/?token=secret") // never called
	if err != nil || client.authorize != nil {
		t.Errorf("the client would send its token: %v", err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for status, want := range map[int]string{
		http.StatusUnauthorized: TokenVariable, http.StatusForbidden: "execute-api:Invoke",
		http.StatusNotFound: "ApiUrl", http.StatusFound: "302", http.StatusOK: "twical API",
	} {
		client := connect(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
		}), "?token=secret")
		if _, err := client.Status(t.Context()); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%d: got %v, want %q", status, err, want)
		}
	}
}
