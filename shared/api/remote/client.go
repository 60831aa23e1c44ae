// Package remote reads and corrects a calendar through a twical API: a deployment, or another twical serve.
package remote

import (
	"bytes"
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
	"strings"
	"time"

	"twical/internal/awsclient"
	"twical/shared/api"
	"twical/shared/calendar"
)

// TokenVariable is the environment variable that holds an API's secret token.
const TokenVariable = "TWICAL_API_TOKEN"

const (
	// requestTimeout is a little longer than API Gateway's own time limit.
	requestTimeout = 35 * time.Second
	// maxAnswerBytes is well past any page that the API sends.
	maxAnswerBytes = 16 << 20
)

var errPlainHTTP = errors.New("neither a token nor a signature goes over plain http: use https")

// Client is a calendar.Desk over HTTP. It is safe for concurrent use.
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

// call is a request to the API.
type call struct {
	method, path, query string
	body                []byte
}

func (c *Client) get(ctx context.Context, path, query string, answer any) error {
	return c.do(ctx, call{method: http.MethodGet, path: path, query: query}, answer)
}

// do decodes the answer to a call. It waits and asks again while it is throttled, or the server is busy.
func (c *Client) do(ctx context.Context, request call, answer any) error {
	var status int
	var body []byte
	err := awsclient.Resend(ctx, []call{request}, func(once []call) (again []call, err error) {
		if status, body, err = c.fetch(ctx, request); status == http.StatusTooManyRequests ||
			status == http.StatusServiceUnavailable && request.method == http.MethodGet {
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

func (c *Client) fetch(ctx context.Context, made call) (int, []byte, error) {
	target := c.base.JoinPath(made.path)
	target.RawQuery = made.query
	request, err := http.NewRequestWithContext(ctx, made.method, target.String(), bytes.NewReader(made.body))
	if err == nil && c.authorize != nil {
		err = c.authorize(request, made.body)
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
	case problem.Unwrap() != nil:
		cause := strings.TrimPrefix(problem.Detail, problem.Parameter+": "+problem.Unwrap().Error())
		return fmt.Errorf("%w%s", problem.Unwrap(), strings.Trim(fmt.Sprintf("%.300q", cause), `"`))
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
