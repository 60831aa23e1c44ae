package alert

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// maxRetryAfter bounds the pause that a receiver can ask for.
const maxRetryAfter = time.Hour

// webhook posts messages that are signed as Standard Webhooks 1.0 specifies.
type webhook struct {
	URL string `cbor:"1,keyasint,omitempty"`
	Key []byte `cbor:"2,keyasint,omitempty"`
}

// A redirect would take the message to an address that the operator did not choose.
var client = http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

var errAddress = errors.New("an alert needs a webhook's address, which starts with https:// or http://")

func newWebhook(address string) (*webhook, error) {
	if u, err := url.Parse(address); err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return nil, errAddress
	}
	w := &webhook{URL: address, Key: make([]byte, 32)}
	_, err := rand.Read(w.Key)
	return w, err
}

func (w *webhook) secret() string { return "whsec_" + base64.StdEncoding.EncodeToString(w.Key) }

func (w *webhook) origin() string {
	u, err := url.Parse(w.URL)
	if err != nil {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// refusal is a receiver's answer other than success.
type refusal struct {
	status     int
	retryAfter time.Duration
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("the receiver answered %d %s", r.status, http.StatusText(r.status))
	if r.status/100 == 3 {
		text += ", and redirects are not followed"
	}
	return text
}

// Send implements Sender.
func (w *webhook) Send(ctx context.Context, m *Message) error {
	forSlack := struct {
		Message
		Markdown bool `json:"mrkdwn"`
	}{Message: *m}
	forSlack.Text = strings.ReplaceAll(m.Text, "&", "&amp;")
	body, err := json.Marshal(forSlack)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return withoutAddress(err)
	}
	sent := strconv.FormatInt(time.Now().Unix(), 10)
	mac := hmac.New(sha256.New, w.Key)
	fmt.Fprintf(mac, "%s.%s.%s", m.ID, sent, body)
	request.Header = http.Header{
		"Content-Type": {"application/json"}, "User-Agent": {"twical"}, "Webhook-Id": {m.ID}, "Webhook-Timestamp": {sent},
		"Webhook-Signature": {"v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))},
	}
	response, err := client.Do(request)
	if err != nil {
		return withoutAddress(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 == 2 {
		return nil
	}
	seconds, _ := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32)
	return &refusal{response.StatusCode, min(time.Duration(seconds)*time.Second, maxRetryAfter)}
}

// withoutAddress drops the URL from an error, since a Slack webhook's path is its password.
func withoutAddress(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}
