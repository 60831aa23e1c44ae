package source

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"twical/internal/input"
)

// maxRetryAfter keeps a server's mistake from stopping a feed for good.
const maxRetryAfter = time.Hour

// StatusError is a server's answer other than success.
type StatusError struct {
	Code       int
	Body       string // its start, with any token taken out
	RetryAfter time.Duration
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server answered %d %s %s", e.Code, http.StatusText(e.Code), e.Body))
}

// IsRateLimit also knows 420, X's older code.
func (e *StatusError) IsRateLimit() bool {
	return e.Code == http.StatusTooManyRequests || e.Code == 420
}

// isRefusal reports whether the same request would fail again.
func (e *StatusError) isRefusal() bool {
	return e.Code < 500 && !e.IsRateLimit() && e.Code != http.StatusRequestTimeout && e.Code != http.StatusConflict
}

// NewStatusError reads a failed response. It does not close it.
func NewStatusError(response *http.Response, token string) *StatusError {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 8<<10))
	text := plain(Redact(string(body), token))
	e := &StatusError{Code: response.StatusCode, Body: strings.ToValidUTF8(text[:min(len(text), 300)], "")}

	retry, reset := response.Header.Get("Retry-After"), response.Header.Get("X-Rate-Limit-Reset")
	if seconds, err := strconv.ParseInt(retry, 10, 32); err == nil {
		e.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(retry); err == nil {
		e.RetryAfter = time.Until(at)
	} else if at, err := strconv.ParseInt(reset, 10, 64); err == nil && e.IsRateLimit() { // X
		e.RetryAfter = time.Until(time.Unix(at, 0))
	} else if at, err := time.Parse(time.RFC3339, response.Header.Get("X-RateLimit-Reset")); err == nil && e.IsRateLimit() { // Mastodon
		e.RetryAfter = time.Until(at)
	}
	e.RetryAfter = min(e.RetryAfter, maxRetryAfter)
	return e
}

// Redact takes a token out of a server's words, since some repeat what they were sent.
func Redact(text, token string) string {
	if token == "" {
		return text
	}
	return strings.ReplaceAll(text, token, "[token]")
}

// ParseURL reads a feed's address, with https for a bare host and for wss, and http for ws.
func ParseURL(address string) (*url.URL, error) {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return nil, errors.New("the feed's address is not a URL")
	}
	if u.User != nil || u.Query().Has("access_token") {
		return nil, errors.New("the feed's address must hold no password or token, since it is logged")
	}
	if u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1); u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the feed's address must start with https, http, wss or ws")
	}
	return u, nil
}

// Client makes requests with a bearer token.
type Client struct {
	token    string
	variable string // where the token came from, for messages
}

// NewClient checks a token that was read from the named environment variable.
func NewClient(token, variable string) (*Client, error) {
	token = strings.TrimPrefix(strings.TrimSpace(token), "Bearer ")
	if token == "" {
		return nil, fmt.Errorf("this feed needs a token: set %s", variable)
	}
	if strings.ContainsFunc(token, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return nil, fmt.Errorf("%s holds characters that no token has", variable)
	}
	return &Client{token, variable}, nil
}

// Redact takes the client's token out of a server's words.
func (c *Client) Redact(text string) string { return Redact(text, c.token) }

// Open returns the body of a successful response to a GET or, with a request, to a POST of its JSON.
func (c *Client) Open(ctx context.Context, u *url.URL, request any) (io.ReadCloser, error) {
	method, body := http.MethodGet, []byte(nil)
	if request != nil {
		var err error
		if body, err = json.Marshal(request); err != nil {
			return nil, err
		}
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, u.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Header.Set("User-Agent", "twical")
	if request != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	response, err := (&http.Client{Transport: encryptedOnly{}}).Do(req)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 == 2 {
		return response.Body, nil
	}
	defer response.Body.Close()
	status := NewStatusError(response, c.token)
	if status.Code == http.StatusUnauthorized || status.Code == http.StatusForbidden {
		return nil, fmt.Errorf("the token in %s was refused: %w", c.variable, status)
	}
	return nil, status
}

// Fetch is Open for a whole answer, which it decodes from JSON.
func (c *Client) Fetch(ctx context.Context, u *url.URL, request, answer any) error {
	body, err := c.Open(ctx, u, request)
	if err != nil {
		return err
	}
	defer body.Close()
	if err := json.NewDecoder(io.LimitReader(body, input.MaxRecordBytes)).Decode(answer); err != nil {
		return fmt.Errorf("read the answer from %s: %w", u.Path, err)
	}
	return nil
}

// encryptedOnly keeps a token from crossing a network in the clear, even after a redirect.
type encryptedOnly struct{}

func (encryptedOnly) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := checkEncrypted(req.URL); err != nil {
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(req)
}

func checkEncrypted(u *url.URL) error {
	address, _ := netip.ParseAddr(u.Hostname())
	if u.Scheme == "https" || address.IsLoopback() || u.Hostname() == "localhost" {
		return nil
	}
	return Permanentf("a token is sent only over https, and %s is not", u.Host)
}

// EachLine calls visit with each whole line of a stream, and takes each as a sign of life.
func (r *Receiver) EachLine(stream io.Reader, visit func(line []byte) error) error {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, input.MaxRecordBytes+2)
	// A line that the connection's end cut off is not a record.
	lines.Split(func(data []byte, _ bool) (int, []byte, error) { return bufio.ScanLines(data, false) })
	for lines.Scan() {
		r.Alive()
		if err := visit(lines.Bytes()); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("a line is longer than the limit of 16 MB")
	}
	return lines.Err()
}
