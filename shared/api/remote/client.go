// Package remote reads a calendar from a twical API: a deployment, or another twical serve.
package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"twical/internal/awsclient"
	"twical/shared/api"
	"twical/shared/calendar"
)

// TokenVariable is the environment variable that holds an API's secret token.
const TokenVariable = "TWICAL_API_TOKEN"

const (
	// requestTimeout is just past API Gateway's own.
	requestTimeout = 35 * time.Second
	// maxAnswerBytes is well past any page that the API sends.
	maxAnswerBytes = 16 << 20
)

var errPlainHTTP = errors.New("neither a token nor a signature goes over plain http: use https")

// Client is a calendar.Reader over HTTP. It is safe for concurrent use.
type Client struct {
	base      url.URL // with no query, so that no error can show a token
	http      http.Client
	authorize authorize
	unsigned  error // why authorize is nil
}

// New returns a Client for the API at address. It sends the token in the address's ?token= or in
// TokenVariable. With neither it signs with the user's AWS credentials, if there are any.
func New(ctx context.Context, address string) (*Client, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || (base.Scheme != "https" && base.Scheme != "http") {
		return nil, errors.New("the API's address must look like https://abc123.execute-api.us-east-1.amazonaws.com")
	}
	c := &Client{
		base: url.URL{Scheme: base.Scheme, Host: base.Host, Path: base.Path},
		http: http.Client{
			Timeout:       requestTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	token := cmp.Or(base.Query().Get("token"), os.Getenv(TokenVariable))
	switch host := base.Hostname(); {
	case base.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback():
		c.unsigned = errPlainHTTP
	case token != "":
		c.authorize = bearer(token)
	default:
		c.authorize, c.unsigned = signer(ctx, host)
	}
	return c, nil
}

// get decodes the answer to a path and query. It waits and asks again while it is throttled.
func (c *Client) get(ctx context.Context, path, query string, answer any) error {
	target := c.base.JoinPath(path)
	target.RawQuery = query
	var status int
	var body []byte
	err := awsclient.Resend(ctx, []*url.URL{target}, func(once []*url.URL) (again []*url.URL, err error) {
		if status, body, err = c.fetch(ctx, target); status == http.StatusTooManyRequests {
			again = once
		}
		return again, err
	})
	if _, throttled := errors.AsType[awsclient.StalledError](err); err != nil && !throttled {
		return err
	}
	if status != http.StatusOK {
		return c.refusal(status, body)
	}
	if err := json.Unmarshal(body, answer); err != nil {
		return fmt.Errorf("%s does not answer as a twical API does: %w", &c.base, err)
	}
	return nil
}

func (c *Client) fetch(ctx context.Context, target *url.URL) (int, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err == nil && c.authorize != nil {
		err = c.authorize(request)
	}
	if err != nil {
		return 0, nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return response.StatusCode, body, err
}

func (c *Client) refusal(status int, body []byte) error {
	var problem api.Problem
	_ = json.Unmarshal(body, &problem) // API Gateway's own errors are in another form
	denied := status == http.StatusUnauthorized || status == http.StatusForbidden
	var hint string
	switch {
	case status == http.StatusNotFound && problem.Parameter == "id":
		return calendar.ErrNotFound
	case status == http.StatusNotFound:
		hint = ": the address must be the stack's output ApiUrl, with no route after it"
	case errors.Is(c.unsigned, errPlainHTTP) && denied, c.unsigned != nil && status == http.StatusForbidden:
		hint = fmt.Sprintf(": the request was not signed: %v", c.unsigned)
	case status == http.StatusUnauthorized:
		hint = ": set " + TokenVariable + " to the API's token"
	case problem.Detail != "":
		hint = fmt.Sprintf(": %.300q", problem.Detail)
	case denied:
		hint = ": it needs AWS credentials that allow execute-api:Invoke, and no " + TokenVariable
	}
	return fmt.Errorf("%s answered %d %s%s", &c.base, status, http.StatusText(status), hint)
}
