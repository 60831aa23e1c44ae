//go:build stack

package local

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"twical/internal/awsclient/awstest"
)

// gate stands between every client and moto. It fails the test on any call that the caller's
// policy in the template does not allow, and passes calls one at a time, since moto has races.
type gate struct {
	url    string
	outage atomic.Bool // refuse the functions' calls, as a store that is down would

	mu   sync.Mutex
	used map[string]bool // "function action"
}

func openGate(t testing.TB, functions map[string]*function) *gate {
	g := &gate{used: map[string]bool{}}
	moto, err := url.Parse(motoURL)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(moto)
	credential := regexp.MustCompile(`Credential=(\w+)/\d+/[\w-]+/(\w+)/`)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.mu.Lock()
		defer g.mu.Unlock()
		signed := credential.FindStringSubmatch(r.Header.Get("Authorization"))
		body, err := io.ReadAll(r.Body)
		if signed == nil || err != nil {
			t.Errorf("%s %s is unsigned or cut short: %v", r.Method, r.URL, err)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		// The test itself and the twical command may do anything.
		if caller, service := signed[1], signed[2]; caller != awstest.AccessKey {
			for _, n := range needs(service, r, body) {
				g.used[caller+" "+n.action] = true
				if !functions[caller].may(n) {
					t.Errorf("the template does not let %s call %s on %s %v", caller, n.action, n.resource, n.leadingKeys)
				}
			}
			if g.outage.Load() {
				http.Error(w, `{"__type": "AccessDeniedException"}`, http.StatusBadRequest)
				return
			}
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	g.url = server.URL
	return g
}

// needs returns the rights that IAM would ask of a call. There is always at least one.
func needs(service string, r *http.Request, body []byte) []need {
	if service == "s3" {
		return s3Needs(r, body)
	}
	if form, _ := url.ParseQuery(string(body)); service == "sns" {
		return []need{{action: "sns:" + form.Get("Action"), resource: form.Get("TopicArn")}}
	}
	_, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	n := need{action: service + ":" + operation, resource: "unknown"}
	var call struct {
		TableName, StreamName, SecretID string
		RequestItems                    map[string]any
	}
	_ = json.Unmarshal(body, &call)
	arn := "arn:aws:" + service + ":" + awstest.Region + ":" + account + ":"
	for _, key := range regexp.MustCompile(`"(?:pk|:group)":\{"S":"([^"]*)"`).FindAllSubmatch(body, -1) {
		n.leadingKeys = append(n.leadingKeys, string(key[1]))
	}
	for table := range call.RequestItems {
		call.TableName += table
	}
	switch {
	case call.TableName != "" && len(n.leadingKeys) > 0:
		n.resource = arn + "table/" + call.TableName
	case call.StreamName != "":
		n.resource = arn + "stream/" + call.StreamName
	case call.SecretID != "":
		n.resource = call.SecretID
	}
	return []need{n}
}

func s3Needs(r *http.Request, body []byte) []need {
	bucket, key, _ := strings.Cut(r.URL.Path[1:], "/")
	arn := "arn:aws:s3:::" + bucket
	listing := need{action: "s3:ListBucket", resource: arn}
	var batch struct{ Object []struct{ Key string } }
	switch query := r.URL.Query(); {
	case query.Get("x-id") == "GetObject":
		// Without the right to list, a missing object would be a 403.
		return []need{{action: "s3:GetObject", resource: arn + "/" + key}, listing}
	case query.Get("x-id") == "PutObject":
		all := []need{{action: "s3:PutObject", resource: arn + "/" + key}}
		if r.Header.Get("If-Match") != "" {
			all = append(all, need{action: "s3:GetObject", resource: arn + "/" + key})
		}
		return all
	case query.Has("list-type"):
		return []need{listing}
	case query.Has("delete") && xml.Unmarshal(body, &batch) == nil && len(batch.Object) > 0:
		var all []need
		for _, object := range batch.Object {
			all = append(all, need{action: "s3:DeleteObject", resource: arn + "/" + object.Key})
		}
		return all
	}
	return []need{{action: "s3:" + r.Method + " " + r.URL.String(), resource: arn}}
}

// unusedRights returns the actions that a function's policy grants and that it never called.
// Statements whose Sid starts with "Lambda" are for the service's own poller.
func (g *gate) unusedRights(name string, f *function) (unused []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, s := range f.Statements {
		for _, action := range s.Action {
			if !strings.HasPrefix(s.Sid, "Lambda") && !g.used[name+" "+action] {
				unused = append(unused, action)
			}
		}
	}
	return unused
}
