//go:build stack

package local

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sns"

	"twical/internal/sourcetest"
	"twical/shared/calendar"
	"twical/shared/post"
)

const correctedTitle = "A title that an editor gave"

// comingPosts are invented posts about 11 April 2026, a day that no other fixture names.
func comingPosts() (posts []post.Post) {
	for i, text := range []string{"Green Harbor releases Tin Stars", "Cannot wait to see Green Harbor play", "Green Harbor will perform the whole album"} {
		posts = append(posts, post.Post{
			ID: fmt.Sprint(9000 + i), Source: post.SourceX, User: fmt.Sprint("fan", i), CreatedAt: sourcetest.Start.AddDate(0, 1, 0), Text: text + " tomorrow",
		})
	}
	return posts
}

func (r *running) secret(output string) string {
	secret, err := secretsmanager.NewFromConfig(r.aws).GetSecretValue(r.t.Context(), &secretsmanager.GetSecretValueInput{SecretId: new(r.Outputs[output])})
	must(r.t, err)
	return *secret.SecretString
}

func (r *running) busiestEntry(token string) (id string) {
	var busiest calendar.Entry
	for _, e := range r.calendarFrom("events", "--api", r.apiURL+"?token="+token).All {
		if e.Posts > busiest.Posts {
			busiest = *e
		}
	}
	if busiest.ID == "" {
		r.t.Fatal("the calendar is empty")
	}
	return busiest.ID
}

func deskPaths(id string) []string {
	return []string{"/v1/changes", "/v1/changes.atom", "/v1/events.csv", "/v1/corrections", "/v1/events/" + id + "/history", "/v1/events/" + id + "/posts"}
}

// readDesk reads the routes that only a store has, and returns the entry's posts.
func (r *running) readDesk(id, token string) (posts []byte) {
	for _, path := range deskPaths(id) {
		posts = r.get(path+"?token="+token, http.StatusOK)
	}
	if !bytes.Contains(posts, []byte(`"created_at"`)) {
		r.t.Errorf("the entry has the posts %s", posts)
	}
	return posts
}

func (r *running) patch(id, authorization string, status int) {
	r.t.Helper()
	r.request(http.MethodPatch, "/v1/events/"+id, authorization, fmt.Sprintf(`{"title": %q}`, correctedTitle), status)
}

func (r *running) wantCorrected(id, token string) {
	r.t.Helper()
	if entry := r.get("/v1/events/"+id+"?token="+token, http.StatusOK); !bytes.Contains(entry, []byte(correctedTitle)) {
		r.t.Errorf("the correction is not in %s", entry)
	}
}

// loadPage opens the page with a token, and fetches its files as a browser does: without one.
func (r *running) loadPage(token string) {
	r.get("/", http.StatusUnauthorized)
	page := r.get("/?token="+token, http.StatusOK)
	files := regexp.MustCompile(`<(?:link|script|img)[^>]* (?:href|src)="([^"]+)"`).FindAllSubmatch(page, -1)
	if len(files) < 3 {
		r.t.Fatalf("the page lacks its icon, its styles or its script: %s", page)
	}
	for _, file := range files {
		if address := string(file[1]); !strings.HasPrefix(address, "data:") && len(r.get("/"+address, http.StatusOK)) == 0 {
			r.t.Errorf("%s is empty", address)
		}
	}
}

func (r *running) alertThroughTheTopic() {
	t, received := r.t, make(chan []byte, 100)
	subscriber := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		received <- body
	}))
	defer subscriber.Close()
	_, err := sns.NewFromConfig(r.aws).Subscribe(t.Context(), &sns.SubscribeInput{
		TopicArn: new(r.Outputs["AlertTopic"]), Protocol: new("http"), Endpoint: &subscriber.URL,
	})
	must(t, err)
	r.twical(t, "alerts", "add", "--stack", r.name, "bands", "--all", "--from", "2026-03-01", "--entity", "green harbor")
	r.twical(t, "alerts", "test", "--stack", r.name, "bands")
	r.twical(t, "ingest", "--stack", r.name, writePosts(t, comingPosts()))
	r.ingest(r.poll()...)
	r.tick("functions/fold")

	r.gate.outage.Store(true)
	if _, err := r.emulators["AlertsFunction"].try([]byte("{}")); err == nil {
		t.Error("alerts succeeded although AWS was down")
	}
	r.gate.outage.Store(false)
	r.tick("functions/alerts")
	r.tick("functions/alerts")
	if len(received) != 2 {
		t.Fatalf("the subscriber got %d messages, want the test and the change", len(received))
	}
	for _, want := range []string{"this is a test", "Green Harbor"} {
		if got := <-received; !bytes.Contains(got, []byte(want)) {
			t.Errorf("%s does not say %q", got, want)
		}
	}
	r.twical(t, "alerts", "remove", "--stack", r.name, "bands")
}
