// Package x reads posts from X's v2 filtered stream, under rules that it adds and later removes.
package x

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"time"

	"twical/shared/source"
)

const (
	// DefaultURL is X's own API.
	DefaultURL = "https://api.x.com"
	// TokenVariable is the environment variable for the app's bearer token.
	TokenVariable = "TWICAL_X_TOKEN"

	streamPath = "/2/tweets/search/stream"
)

type filteredStream struct {
	client *source.Client
	url    *url.URL
	rules  []string

	rulesSent, rulesSet bool
}

// New returns the stream at an address, or at DefaultURL if that is empty, under the given rules.
// X bills each post, so Collect should be given a cap.
func New(address, token string, rules []string) (source.Source, error) {
	u, err := source.ParseURL(cmp.Or(address, DefaultURL))
	if err != nil {
		return nil, err
	}
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), streamPath) + streamPath
	if err := checkRules(rules); err != nil {
		return nil, err
	}
	client, err := source.NewClient(token, TokenVariable)
	if err != nil {
		return nil, err
	}
	return &filteredStream{client: client, url: u, rules: rules}, nil
}

func (s *filteredStream) Name() string { return "x" }

// IdleTimeout gives some slack to the keep-alive that X sends every 20 seconds.
func (s *filteredStream) IdleTimeout() time.Duration { return 30 * time.Second }

// Backoff follows X's guide to reconnecting.
func (s *filteredStream) Backoff(cause error, failures int) time.Duration {
	switch status, answered := errors.AsType[*source.StatusError](cause); {
	case !answered:
		return min(time.Duration(failures)*250*time.Millisecond, 16*time.Second)
	case status.IsRateLimit():
		return source.Doubling(time.Minute, 16*time.Minute, failures) // X's limits last 15 minutes
	default:
		return source.Doubling(5*time.Second, 320*time.Second, failures)
	}
}

// Stream has no cursor: only X's Enterprise plans can replay what was missed.
func (s *filteredStream) Stream(ctx context.Context, _ string, to *source.Receiver) error {
	if !s.rulesSet {
		others, err := s.setRules(ctx, s.rules)
		if err != nil {
			return err
		}
		if s.rulesSet = true; others > 0 {
			to.Logf("the app has other rules (%d), which are left alone; their posts come too, and count toward the cap", others)
		}
	}
	u, query := *s.url, s.url.Query()
	// X bills each post in an answer, so nothing is expanded: a referenced post would be one more.
	query.Set("tweet.fields", "created_at,author_id,lang,note_tweet,possibly_sensitive,referenced_tweets")
	u.RawQuery = query.Encode()
	lines, err := s.client.Open(ctx, &u, nil)
	if err != nil {
		return err
	}
	defer lines.Close()

	return to.EachLine(lines, func(line []byte) error {
		if len(bytes.TrimSpace(line)) == 0 {
			return nil
		}
		posts := to.Decode(line)
		var notice struct{ Errors []problem }
		if len(posts) == 0 && json.Unmarshal(line, &notice) == nil && len(notice.Errors) > 0 {
			to.Logf("the server says %s", s.client.Redact(notice.Errors[0].String()))
		}
		return to.Deliver(posts, "")
	})
}

// problem is an item of an answer's "errors".
type problem struct {
	Title, Detail, Value string
	Details              []string
}

func (p problem) String() string {
	return strings.Join(strings.Fields(p.Title+" "+p.Value+" "+p.Detail+" "+strings.Join(p.Details, " ")), " ")
}
