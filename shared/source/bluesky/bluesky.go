// Package bluesky reads posts from Bluesky's Jetstream, in either version of its protocol.
package bluesky

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"

	"twical/internal/input"
	"twical/shared/source"
)

// DefaultURL is Bluesky's own server, which needs no key.
const DefaultURL = "wss://jetstream.us-west.bsky.network" + currentPath

const (
	currentPath = "/xrpc/network.bsky.jetstream.subscribeEvents"
	collection  = "app.bsky.feed.post"
	// oldestCursor asks for the server's oldest event. The server refuses a sequence number that is too
	// old, but accepts any time, and this is the least number that it reads as a time.
	oldestCursor = "1000000000000000"
)

type jetstream struct {
	url     *url.URL
	invalid error
}

// New returns the feed at an address, or at DefaultURL if that is empty. A path that ends in
// /subscribe speaks the first version of the protocol. A bad address fails the first Stream.
func New(address string) source.Source {
	u, err := source.ParseURL(cmp.Or(address, DefaultURL))
	if err != nil {
		return &jetstream{url: new(url.URL), invalid: source.Permanentf("%w", err)}
	}
	if strings.Trim(u.Path, "/") == "" {
		u.Path = currentPath
	}
	return &jetstream{url: u}
}

// Name holds the host, since each server numbers events in its own way.
func (j *jetstream) Name() string { return strings.TrimSpace("bluesky " + j.url.Host) }

// IdleTimeout is the longest time without a post. Pings do not count, since a stuck server may go on sending them.
func (j *jetstream) IdleTimeout() time.Duration { return 45 * time.Second }

// Backoff is our own, as Bluesky gives no rule. Its jitter spreads the clients of a restarted server.
func (j *jetstream) Backoff(_ error, failures int) time.Duration {
	wait := source.Doubling(250*time.Millisecond, 30*time.Second, failures)
	return wait + rand.N(wait/4)
}

func (j *jetstream) Stream(ctx context.Context, cursor string, to *source.Receiver) error {
	if j.invalid != nil {
		return j.invalid
	}
	conn, err := j.dial(ctx, cursor)
	if status, ok := errors.AsType[*source.StatusError](err); ok && strings.Contains(status.Body, "CursorTooOld") {
		to.Logf("the server no longer has the posts after the saved cursor; going on from its oldest")
		conn, err = j.dial(ctx, oldestCursor)
	}
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1) // with a limit, one large message would end every connection that resumed before it

	var message bytes.Buffer
	for started := cursor != ""; ; {
		if err := readMessage(ctx, conn, &message); err != nil {
			return err
		}
		var f frame
		_ = json.Unmarshal(message.Bytes(), &f) // Decode reports a bad one
		if f.Type == "error" {
			return fmt.Errorf("the server sent the error %s %s", f.Error, f.Message)
		}
		if f.Payload.Name != "" {
			to.Logf("the server says %s %s", f.Payload.Name, f.Payload.Message)
		}
		position := string(cmp.Or(f.Payload.Seq, f.Cursor, f.TimeUS))
		// Resuming from a cursor repeats the cursor's own event, so the first one can be saved before its post is stored.
		if !started && position != "" {
			if err := to.Deliver(nil, position); err != nil {
				return err
			}
			started = true
		}
		if err := to.Deliver(to.Decode(message.Bytes()), position); err != nil {
			return err
		}
	}
}

// frame is what a message says about the stream itself.
type frame struct {
	Type           string `json:"$type"`
	Error, Message string
	Payload        struct {
		Seq           json.Number
		Name, Message string
	}
	// The first version has these.
	Cursor json.Number
	TimeUS json.Number `json:"time_us"`
}

func (j *jetstream) dial(ctx context.Context, cursor string) (*websocket.Conn, error) {
	u, query := *j.url, j.url.Query()
	opts := websocket.DialOptions{HTTPHeader: http.Header{"User-Agent": {"twical"}}}
	if strings.HasSuffix(strings.TrimRight(u.Path, "/"), "/subscribe") || query.Has("wantedCollections") {
		query.Set("wantedCollections", collection)
	} else {
		query.Set("collections", collection)
		opts.Subprotocols = []string{"xrpc.v1.json"}
	}
	if cursor != "" {
		query.Set("cursor", cursor)
	}
	u.RawQuery = query.Encode()
	conn, response, err := websocket.Dial(ctx, u.String(), &opts) //nolint:bodyclose // the library closes it
	if err != nil && response != nil && response.StatusCode != http.StatusSwitchingProtocols {
		return nil, source.NewStatusError(response, "")
	}
	return conn, err
}

// readMessage keeps just enough of a message past the limit for the decoder to refuse it.
func readMessage(ctx context.Context, conn *websocket.Conn, into *bytes.Buffer) error {
	_, r, err := conn.Reader(ctx)
	if err != nil {
		return err
	}
	into.Reset()
	if n, err := into.ReadFrom(io.LimitReader(r, input.MaxRecordBytes+1)); err != nil || n <= input.MaxRecordBytes {
		return err
	}
	_, err = io.Copy(io.Discard, r)
	return err
}
