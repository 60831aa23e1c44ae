// Package mastodon reads a Mastodon server's public statuses as server-sent events, and fills
// the gaps between connections from its timeline.
package mastodon

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"time"

	"twical/internal/input"
	"twical/shared/post"
	"twical/shared/source"
)

// TokenVariable is the environment variable for a user token with the scope read:statuses.
const TokenVariable = "TWICAL_MASTODON_TOKEN"

const (
	streamingPath = "/api/v1/streaming/"
	pageSize      = "40" // the most that a server gives
	// maxGapPages leaves room within a server's 300 requests in five minutes.
	maxGapPages = 200
	// After onlyDeletes deletes and no status, the user is warned that the server may withhold statuses.
	onlyDeletes = 50
)

type server struct {
	client *source.Client
	api    *url.URL // with no path
	stream string   // such as "public/local"
	tag    string   // of a hashtag's stream

	streaming         *url.URL // nil until the server has been asked
	statuses, deletes int
}

// New returns the public feed of a server. The address may go on to name another stream:
// /api/v1/streaming/public/local, /public/remote, /hashtag?tag=NAME or /hashtag/local?tag=NAME.
func New(address, token string) (source.Source, error) {
	u, err := source.ParseURL(address)
	if err != nil {
		return nil, err
	}
	s := &server{api: &url.URL{Scheme: u.Scheme, Host: u.Host}, tag: u.Query().Get("tag")}
	s.stream = cmp.Or(strings.Trim(strings.TrimPrefix(u.Path+"/", streamingPath), "/"), "public")
	if !slices.Contains([]string{"public", "public/local", "public/remote", "hashtag", "hashtag/local"}, s.stream) ||
		strings.HasPrefix(s.stream, "hashtag") != (s.tag != "") {
		return nil, errors.New("the address is neither a Mastodon server's nor that of one of its public or hashtag streams")
	}
	if s.client, err = source.NewClient(token, TokenVariable); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *server) Name() string {
	return strings.TrimSpace("mastodon " + s.api.Host + "/" + s.stream + " " + s.tag)
}

// IdleTimeout allows for three of the heartbeats that come every 15 seconds.
func (s *server) IdleTimeout() time.Duration { return 50 * time.Second }

// Backoff is our own, as Mastodon gives no rule. It is gentle, for many servers are small.
func (s *server) Backoff(_ error, failures int) time.Duration {
	wait := source.Doubling(time.Second, 2*time.Minute, failures)
	return wait + rand.N(wait/4)
}

// Stream takes the newest status's id for its cursor.
func (s *server) Stream(ctx context.Context, cursor string, to *source.Receiver) error {
	if s.streaming == nil {
		if err := s.discover(ctx, to); err != nil {
			return err
		}
	}
	// The stream is opened before the timeline is read, so that no status is missed between the two.
	events, err := s.client.Open(ctx, s.streaming, nil)
	if err != nil {
		return err
	}
	defer events.Close()
	if cursor != "" {
		if cursor, err = s.fillGap(ctx, cursor, to); err != nil {
			return err
		}
	}

	var name string
	var data []byte
	return to.EachLine(events, func(line []byte) (err error) {
		switch field, value, _ := bytes.Cut(line, []byte(":")); {
		case string(field) == "event":
			name = string(bytes.TrimSpace(value))
		case string(field) == "data" && len(data) <= input.MaxRecordBytes:
			data = append(append(data, value...), '\n')
		case len(line) == 0:
			posts := s.decodeEvent(name, data, to)
			name, data, cursor = "", data[:0], newest(cursor, posts)
			err = to.Deliver(posts, cursor)
		}
		return err
	})
}

// decodeEvent reads a new status, an edit or a delete. A delete holds only the server's own number
// for the status, which is the post's Alias.
func (s *server) decodeEvent(name string, data []byte, to *source.Receiver) []post.Post {
	switch name {
	case "update", "status.update":
		s.statuses++
		return to.Decode(data)
	case "delete":
		if s.deletes++; s.deletes == onlyDeletes && s.statuses == 0 {
			to.Logf("this stream has sent only deletes, so the server may have turned its public feed off; try a hashtag's stream or another server")
		}
		id := strings.Trim(string(data), "\" \n")
		return to.Decode(input.AppendNative(nil, &post.Post{ID: id, Source: post.SourceMastodon, Deleted: true}))
	}
	return nil
}

// instance is what a server says of its streams.
type instance struct {
	Configuration struct {
		URLs   struct{ Streaming string }
		Access map[string]struct{ Local, Remote string } `json:"timelines_access"`
	}
}

// discover asks the server where it streams from, and whether the feed is on.
func (s *server) discover(ctx context.Context, to *source.Receiver) error {
	var about instance
	err := s.client.Fetch(ctx, s.api.JoinPath("api/v2/instance"), nil, &about)
	// Other software answers in other shapes, or not at all. The stream itself will then show
	// whether it is there and takes the token.
	if err != nil && !source.IsPermanent(err) && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return err
	}

	access := about.Configuration.Access["live_feeds"]
	if s.tag != "" {
		access = about.Configuration.Access["hashtag_feeds"]
	}
	wantsLocal, wantsRemote := !strings.HasSuffix(s.stream, "/remote"), !strings.HasSuffix(s.stream, "/local")
	hasLocal, hasRemote := wantsLocal && access.Local != "disabled", wantsRemote && access.Remote != "disabled"
	if !hasLocal && !hasRemote {
		return source.Permanentf("the server has disabled this live feed; try a hashtag's stream or another server")
	}
	if hasLocal != wantsLocal || hasRemote != wantsRemote {
		to.Logf("the server has disabled its feed of either local or remote statuses, so only the others will come")
	}

	host, err := source.ParseURL(cmp.Or(about.Configuration.URLs.Streaming, s.api.String()))
	if err != nil {
		return source.Permanentf("the server names its streaming host wrongly: %w", err)
	}
	s.streaming = &url.URL{Scheme: host.Scheme, Host: host.Host, Path: streamingPath + s.stream}
	if s.tag != "" {
		s.streaming.RawQuery = url.Values{"tag": {s.tag}}.Encode()
	}
	return nil
}

// fillGap delivers the timeline's statuses after the cursor, and returns the cursor after them.
func (s *server) fillGap(ctx context.Context, cursor string, to *source.Receiver) (string, error) {
	timeline, query := s.api.JoinPath("api/v1/timelines/public"), url.Values{"limit": {pageSize}}
	if s.tag != "" {
		timeline = s.api.JoinPath("api/v1/timelines/tag", url.PathEscape(s.tag))
	}
	if _, part, ok := strings.Cut(s.stream, "/"); ok {
		query.Set(part, "true")
	}
	for range maxGapPages {
		query.Set("min_id", cursor)
		timeline.RawQuery = query.Encode()
		var page json.RawMessage
		if err := s.client.Fetch(ctx, timeline, nil, &page); source.IsPermanent(err) {
			to.Logf("statuses since the last connection are missed, as the timeline cannot be read: %v", err)
			return cursor, nil
		} else if err != nil {
			return cursor, err
		}
		posts := to.Decode(page)
		next := newest(cursor, posts)
		if next == cursor {
			return cursor, nil
		}
		slices.Reverse(posts) // a page has the newest first
		if err := to.Deliver(posts, next); err != nil {
			return cursor, err
		}
		cursor = next
	}
	to.Logf("some statuses since the last connection are missed: there were more than %d pages", maxGapPages)
	return cursor, nil
}

// newest returns the latest of the server's own ids. Mastodon's ids are to be compared by length, then as text.
func newest(id string, posts []post.Post) string {
	for _, p := range posts {
		if own := cmp.Or(p.Alias, p.ID); !p.Deleted && cmp.Or(cmp.Compare(len(own), len(id)), cmp.Compare(own, id)) > 0 {
			id = own
		}
	}
	return id
}
