// Package alert sends a calendar's changes to whoever saved a filter for them.
//
// Each alert has a cursor in the store, which moves only after a receiver has taken a message. So
// every change is delivered at least once, in order. Delivery only reads the calendar, and no fold waits for it.
package alert

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"time"

	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/store"
)

const (
	kindSaved    schema.Kind = 'A'
	kindProgress schema.Kind = 'P'

	// Alerts and their progress are in separate groups, so that the Lambda that delivers them needs no
	// permission to change an alert.
	savedGroup, progressGroup = "alert", "alert-progress"

	// MaxAlerts bounds the work of a delivery.
	MaxAlerts = 100
)

// The errors about an alert's name.
var (
	ErrExists   = errors.New("there is already an alert of that name")
	ErrNotFound = errors.New("there is no alert of that name")
)

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// Alerts are the saved filters of one store. Several processes may deliver them at a time.
type Alerts struct {
	Table store.Table
	Desk  calendar.Desk
	// Topic takes all the messages of a deployment. It is nil for a local store, whose alerts each have a webhook.
	Topic Sender
	// Now is the clock, whose zone decides what "today" is in a filter.
	Now func() time.Time
}

// Sender delivers a message. Its errors hold no secret, so they may be stored and logged.
type Sender interface {
	Send(ctx context.Context, m *Message) error
}

// saved is an alert as the operator made it. It never changes.
type saved struct {
	// ID distinguishes an alert from an earlier one of the same name.
	ID      string     `cbor:"1,keyasint,omitempty"`
	Name    string     `cbor:"2,keyasint,omitempty"`
	Filter  url.Values `cbor:"3,keyasint,omitempty"`
	Start   string     `cbor:"4,keyasint,omitempty"` // the first cursor
	Webhook *webhook   `cbor:"5,keyasint,omitempty"`
}

func savedKey(name string) store.Key { return store.Key{Group: savedGroup, Name: name} }

// Check reports what is wrong with the name, filter or webhook's address of a new alert, without
// a store. An empty address passes, since a deployment's alerts have none.
func Check(name string, filter url.Values, webhookURL string, now time.Time) error {
	_, err := newSaved(name, filter, webhookURL, now)
	return err
}

func newSaved(name string, filter url.Values, webhookURL string, now time.Time) (s saved, err error) {
	if !validName.MatchString(name) {
		return s, fmt.Errorf("%.70q cannot name an alert: use up to 64 letters, digits, - and _", name)
	}
	s = saved{ID: rand.Text(), Name: name}
	if s.Filter, err = checkFilter(filter, now); err == nil && webhookURL != "" {
		s.Webhook, err = newWebhook(webhookURL)
	}
	return s, err
}

// Add saves an alert for the changes from now on. The filter has the parameters of GET /v1/changes.
// It returns the secret that signs the webhook's messages, which nothing shows again.
func (a *Alerts) Add(ctx context.Context, name string, filter url.Values, webhookURL string) (secret string, err error) {
	s, err := newSaved(name, filter, webhookURL, a.Now())
	switch {
	case err != nil:
		return "", err
	case a.Topic == nil && s.Webhook == nil:
		return "", errAddress
	case a.Topic == nil:
		secret = s.Webhook.secret()
	case s.Webhook != nil:
		return "", errors.New("a deployment's alerts take no webhook: subscribe the address to the stack's AlertTopic")
	}
	others, err := a.all(ctx)
	switch {
	case err != nil:
		return "", err
	case slices.ContainsFunc(others, func(other saved) bool { return other.Name == name }):
		return "", fmt.Errorf("%s: %w", name, ErrExists)
	case len(others) >= MaxAlerts:
		return "", fmt.Errorf("a store has at most %d alerts", MaxAlerts)
	}
	if s.Start, err = a.newestCursor(ctx); err != nil {
		return "", err
	}
	err = a.Table.PutNewer(ctx, store.Item{Key: savedKey(name), Version: 1, Value: schema.Marshal(kindSaved, s)})
	if errors.Is(err, store.ErrConflict) { // the name is taken, unless this same write was sent twice
		var stored saved
		if stored, err = a.named(ctx, name); err == nil && stored.ID != s.ID {
			err = fmt.Errorf("%s: %w", name, ErrExists)
		}
	}
	return secret, err
}

// Remove deletes an alert, with its address and secret.
func (a *Alerts) Remove(ctx context.Context, name string) error {
	s, err := a.named(ctx, name)
	if err != nil {
		return err
	}
	return a.Table.Delete(ctx, savedKey(name), s.progressKey())
}

// Status describes an alert without its secrets. A webhook's path is a secret too, so only its host is given.
type Status struct {
	Name     string     `json:"name"`
	Filter   url.Values `json:"filter"`
	Receiver string     `json:"receiver"`
	// Delivered counts the changes that the receiver has taken.
	Delivered    int64     `json:"delivered"`
	LastDelivery time.Time `json:"last_delivery,omitzero"`
	// Failure is why the last try failed, if it did.
	Failure string `json:"failure,omitempty"`
	// Stopped says that the receiver answered 410 Gone. A Test that succeeds starts the alert again.
	Stopped bool `json:"stopped,omitempty"`
}

// List returns the alerts by name.
func (a *Alerts) List(ctx context.Context) ([]Status, error) {
	all, err := a.all(ctx)
	list := []Status{}
	for _, s := range all {
		p, err := a.progressOf(ctx, s)
		if errors.Is(err, ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		status := Status{s.Name, s.Filter, "the stack's topic", p.Delivered, p.LastDelivery, p.Failure, p.Stopped}
		if s.Webhook != nil {
			status.Receiver = s.Webhook.origin()
		}
		list = append(list, status)
	}
	return list, err
}

// Test sends a message that holds no change. If that arrives, an alert that its receiver had stopped goes on.
func (a *Alerts) Test(ctx context.Context, name string) error {
	s, err := a.named(ctx, name)
	if err != nil {
		return err
	}
	if err := a.send(ctx, s, testMessage(s, a.Now())); err != nil {
		return err
	}
	p, err := a.progressOf(ctx, s)
	if err != nil || !p.Stopped {
		return err
	}
	p.Stopped, p.Failure = false, ""
	return a.save(ctx, s, p)
}

func (a *Alerts) named(ctx context.Context, name string) (s saved, err error) {
	var version int64
	if validName.MatchString(name) {
		version, err = schema.LoadItem(ctx, a.Table, savedKey(name), kindSaved, &s)
	}
	if err == nil && version == 0 {
		err = fmt.Errorf("%.70q: %w", name, ErrNotFound)
	}
	return s, err
}

func (a *Alerts) all(ctx context.Context) ([]saved, error) {
	items, err := a.Table.Query(ctx, store.Range{Group: savedGroup})
	all := make([]saved, len(items))
	for i, item := range items {
		if err := schema.UnmarshalItem(kindSaved, item, &all[i]); err != nil {
			return nil, err
		}
	}
	return all, err
}

// newestCursor returns the cursor after the last change.
func (a *Alerts) newestCursor(ctx context.Context) (string, error) {
	page, err := a.Desk.Changes(ctx, calendar.ChangeQuery{Since: calendar.MaxDay.Time()})
	return page.Next, err
}
