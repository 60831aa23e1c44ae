package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"twical/functions/api/gateway"
	"twical/shared/api"
	"twical/shared/calendar"
)

func get(t *testing.T, handler http.Handler, path, query string, headers map[string]string) gateway.Response {
	t.Helper()
	event := gateway.Request{RawPath: path, RawQueryString: query, Headers: headers}
	event.RequestContext.HTTP.Method, event.RequestContext.DomainName = http.MethodGet, "api.example"
	answer, err := gateway.Adapt(handler)(t.Context(), event)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func emptyAPI(t tokens) http.Handler {
	return api.New(calendar.NewMemory(nil, nil, calendar.Status{}), api.Options{Token: t.read, WriteToken: t.write})
}

func TestTheTokenFollowsItsSecretAndFailsClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const first, second = "the-first-invented-token", "the-second-invented-token"
		var secret string
		var failure error
		const write = "the-invented-write-token"
		handler := &tokenHandler{secrets: tokens{"read", "write"}, build: emptyAPI, read: func(_ context.Context, name string) (string, error) {
			return map[string]string{"read": secret, "write": write}[name], failure
		}}
		want := func(token string, status int) {
			t.Helper()
			if got := get(t, handler, "/v1/status", "token="+token, nil).StatusCode; got != status {
				t.Errorf("%q got %d, want %d", token, got, status)
			}
		}
		want("", http.StatusServiceUnavailable)
		secret = first
		want(first, http.StatusOK)
		want("", http.StatusUnauthorized)
		secret = second
		time.Sleep(tokenLife)
		want(first, http.StatusUnauthorized)
		want(second, http.StatusOK)
		secret = write // which would let every subscriber edit
		time.Sleep(tokenLife)
		want(write, http.StatusServiceUnavailable)
		secret, failure = second, errors.New("down")
		time.Sleep(tokenLife)
		want(second, http.StatusServiceUnavailable)
	})
}

func TestABadAddressNeverReachesTheAdapter(t *testing.T) {
	for _, address := range [][2]string{{"/%zz", "token=secret"}, {"/", "token=secret#%zz"}, {"/", "token=secret\x01"}} {
		if got := get(t, emptyAPI(tokens{}), address[0], address[1], nil); got.StatusCode != http.StatusBadRequest {
			t.Errorf("%q got %d", address, got.StatusCode)
		}
	}
}

func TestAHeaderKeepsAllItsParts(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Header.Get("Accept-Encoding")) })
	if got := get(t, echo, "/", "", map[string]string{"accept-encoding": "deflate, gzip"}); got.Body != "deflate, gzip" {
		t.Errorf("the handler saw %q", got.Body)
	}
}

func TestAPrivateAPINeedsTheGatewaysWord(t *testing.T) {
	var event gateway.Request
	sample, err := os.ReadFile("event.json")
	if err := errors.Join(err, json.Unmarshal(sample, &event)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{http.StatusOK, http.StatusForbidden} {
		if got, err := gateway.OnlyAuthorized(gateway.Adapt(emptyAPI(tokens{})))(t.Context(), event); err != nil || got.StatusCode != want {
			t.Errorf("got %d, %v; want %d", got.StatusCode, err, want)
		}
		event.RequestContext.Authorizer = nil
	}
}
