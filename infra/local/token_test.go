//go:build stack

package local

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"twical/internal/sourcetest"
)

func TestSelfFillingStackBehindAToken(t *testing.T) {
	r := start(t, "token", "Access=token", "AllowEdits=true", "CollectBluesky=true", "BlueskyMatch=atlas,moons")
	r.wantBuilt(t)
	feed := &sourcetest.Jetstream{Posts: 100, Text: func(n int) string {
		if n%2 == 0 {
			return "An invented post that has neither word"
		}
		return "Blue Atlas releases Paper Moons on Friday"
	}}
	collector := r.Functions["CollectFunction"]
	if _, declared := collector.Variables["TWICAL_BLUESKY_URL"]; !declared || len(collector.ScheduledEvents) != 1 {
		t.Fatalf("got the collector %+v", collector)
	}
	collector.Variables["TWICAL_BLUESKY_URL"] = feed.Serve(t)
	collector.Timeout = 15 // it stops 12 seconds early
	collect := r.emulate(t, "CollectFunction")
	collected := func() (posts int) {
		for line := range strings.Lines(collect.log()) {
			posts += int(gjson.Get(line, "posts").Int())
		}
		return posts
	}
	// How far a run gets in its three seconds depends on the machine.
	for waiting := sourcetest.Context(t); collected() < 50 && waiting.Err() == nil; {
		collect.invoke(t, collect.sampleEvent(t))
	}
	if collect.invoke(t, collect.sampleEvent(t)); collected() != 50 {
		t.Errorf("the runs should take the 50 posts that match, each going on from the last one's cursor:\n%s", collect.log())
	}
	token := r.secret("TokenSecret")
	r.get("/v1/events?token="+token, http.StatusOK) // before the first fold
	r.ingest(r.poll()...)
	r.tick("functions/fold")

	r.loadPage(token)
	r.get("/v1/events", http.StatusUnauthorized)
	r.get("/v1/events?token=wrong", http.StatusUnauthorized)
	r.get("/v1/events.ics?token="+token, http.StatusOK)
	r.get("/v1/events?date=someday&token="+token, http.StatusBadRequest)
	r.gate.outage.Store(true)
	r.get("/v1/events?token="+token, http.StatusInternalServerError)
	r.gate.outage.Store(false)
	r.emulators["ApiFunction"].invoke(t, []byte(`{"rawPath": "/%zz", "rawQueryString": "token=`+token+`"}`))

	r.twical(t, "events", "--api", r.apiURL+"?token="+token)
	if status := r.get("/v1/status?token="+token, http.StatusOK); !strings.Contains(string(status), `"posts_counted":50,`) {
		t.Errorf("got the status %s", status)
	}

	r.twical(t, "ingest", "--stack", r.name, "--aggregate", writePosts(t, comingPosts()))
	r.ingest(r.poll()...)
	r.tick("functions/fold")
	id, write := r.busiestEntry(token), r.secret("WriteTokenSecret")
	r.readDesk(id, token)
	for _, path := range deskPaths(id) {
		r.get(path, http.StatusUnauthorized)
	}
	r.patch(id, "", http.StatusUnauthorized)
	r.patch(id, "Bearer "+token, http.StatusForbidden)
	r.patch(id+"?token="+token, "", http.StatusForbidden)
	r.patch(id+"?token="+write, "", http.StatusUnauthorized)
	r.patch(id, "Bearer "+write, http.StatusOK)
	r.wantCorrected(id, token)

	if log := r.emulators["ApiFunction"].log(); strings.Contains(log, token) || strings.Contains(log, write) || !strings.Contains(log, "request failed") {
		t.Errorf("the log should have the failure, and not the token:\n%s", log)
	}
	r.wantEveryRightUsed("ApiFunction", "CollectFunction")
}
