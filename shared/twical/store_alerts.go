package twical

import (
	"context"
	"errors"
	"net/url"
	"time"

	"twical/internal/alert"
)

type (
	// Alert describes a saved filter and how its delivery stands. It holds no secret.
	Alert = alert.Status
	// AlertMessage is the JSON that an alert's receiver gets.
	AlertMessage = alert.Message
)

// The errors about an alert's name.
var (
	ErrAlertExists = alert.ErrExists
	ErrNoAlert     = alert.ErrNotFound
)

// AddAlert saves a filter whose changes are sent from now on. The filter has the parameters of
// GET /v1/changes, and without "from" leaves out the days before yesterday.
//
// A local store posts to the webhook, and signs with the secret returned, which nothing shows again.
// A deployment publishes to its SNS topic: it takes no webhook and gives no secret.
func (s *Store) AddAlert(ctx context.Context, name string, filter url.Values, webhook string) (secret string, err error) {
	if s.deployed && s.alerts.Topic == nil {
		return "", errors.New("the stack has no output AlertTopic: deploy this release's template first")
	}
	return s.alerts.Add(ctx, name, filter, webhook)
}

// CheckAlert reports what AddAlert would find wrong with its arguments, before any store is opened.
// It lets an empty webhook pass, since a deployment takes none.
func CheckAlert(name string, filter url.Values, webhook string) error {
	return alert.Check(name, filter, webhook, time.Now())
}

// Alerts lists the alerts by name.
func (s *Store) Alerts(ctx context.Context) ([]Alert, error) { return s.alerts.List(ctx) }

// RemoveAlert deletes an alert, or fails with ErrNoAlert.
func (s *Store) RemoveAlert(ctx context.Context, name string) error {
	return s.alerts.Remove(ctx, name)
}

// TestAlert sends an alert's receiver a message that holds no change.
func (s *Store) TestAlert(ctx context.Context, name string) error { return s.alerts.Test(ctx, name) }

// DeliverAlerts sends the changes that wait. What a receiver does not take waits for the next call.
// KeepFresh delivers by itself, as does a deployment.
func (s *Store) DeliverAlerts(ctx context.Context) error {
	if s.deployed {
		return nil
	}
	return s.alerts.Deliver(ctx)
}
