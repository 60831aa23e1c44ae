package alert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"twical/internal/schema"
	"twical/shared/calendar"
	"twical/shared/store"
)

const (
	// maxChanges in a message keep it readable, and well inside the limits of Slack and SNS.
	maxChanges = 20
	// A process that begins to send claims the alert for claimLength. If it is killed, another then takes over.
	claimLength = 20 * time.Second
	sendTimeout = 15 * time.Second
	pollEvery   = time.Second
	maxPause    = 5 * time.Minute
)

// progress is how far an alert has been delivered.
type progress struct {
	Cursor string `cbor:"1,keyasint,omitempty"`
	// Sending is the number of changes in the message that is not yet confirmed. A retry sends the same
	// ones, so that the message keeps its id.
	Sending      int       `cbor:"2,keyasint,omitempty"`
	NotBefore    time.Time `cbor:"3,keyasint,omitzero"`
	Delivered    int64     `cbor:"4,keyasint,omitempty"`
	LastDelivery time.Time `cbor:"5,keyasint,omitzero"`
	Failure      string    `cbor:"6,keyasint,omitempty"`
	Stopped      bool      `cbor:"7,keyasint,omitempty"`

	version int64
}

func (s saved) progressKey() store.Key { return store.Key{Group: progressGroup, Name: s.ID} }

// progressOf fails with ErrNotFound if the alert has been removed since it was read.
func (a *Alerts) progressOf(ctx context.Context, s saved) (*progress, error) {
	if now, err := a.named(ctx, s.Name); err != nil || now.ID != s.ID {
		return nil, cmp.Or(err, ErrNotFound)
	}
	var stored progress
	version, err := schema.LoadItem(ctx, a.Table, s.progressKey(), kindProgress, &stored)
	if stored.version = version; version == 0 {
		stored.Cursor = s.Start
	}
	return &stored, err
}

// save fails with store.ErrConflict if another process has saved since p was read.
func (a *Alerts) save(ctx context.Context, s saved, p *progress) error {
	p.version++
	return a.Table.PutNewer(ctx, store.Item{Key: s.progressKey(), Version: p.version, Value: schema.Marshal(kindProgress, p)})
}

// Deliver sends what waits, to all receivers at once. Each alert stops at its first failure, and the
// next call goes on from there.
func (a *Alerts) Deliver(ctx context.Context) error {
	all, err := a.all(ctx)
	failures := make([]error, len(all))
	var jobs sync.WaitGroup
	for i, s := range all {
		jobs.Go(func() { failures[i] = a.deliver(ctx, s) })
	}
	jobs.Wait()
	return errors.Join(append(failures, err)...)
}

// Run delivers changes as they come, until the context ends. It passes each failure to failed, from
// any goroutine, and tries that alert again after a pause that doubles.
func (a *Alerts) Run(ctx context.Context, failed func(error)) {
	var jobs sync.WaitGroup
	defer jobs.Wait()
	var running sync.Map // by alert ID
	startIdle := func() error {
		all, err := a.all(ctx)
		for _, s := range all {
			if _, busy := running.LoadOrStore(s.ID, true); !busy {
				jobs.Go(func() {
					defer running.Delete(s.ID)
					untilDone(ctx, failed, func() error { return a.deliver(ctx, s) })
				})
			}
		}
		return err
	}
	for live := true; live; live = sleep(ctx, pollEvery) {
		untilDone(ctx, failed, startIdle)
	}
}

func untilDone(ctx context.Context, failed func(error), job func() error) {
	for pause := pollEvery; ; pause = min(2*pause, maxPause) {
		err := job()
		if err == nil || ctx.Err() != nil {
			return
		}
		if failed(err); !sleep(ctx, pause) {
			return
		}
	}
}

// sleep reports whether the context outlived the pause.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	}
	return ctx.Err() == nil
}

func (a *Alerts) deliver(ctx context.Context, s saved) error {
	for {
		more, err := a.sendNext(ctx, s)
		switch {
		case errors.Is(err, ErrNotFound), errors.Is(err, store.ErrConflict): // removed, or another process is sending
			return nil
		case err != nil:
			return fmt.Errorf("alert %s waits: %w", s.Name, err)
		case !more:
			return nil
		}
	}
}

// sendNext sends one message, and reports whether there was one.
func (a *Alerts) sendNext(ctx context.Context, s saved) (sent bool, err error) {
	p, err := a.progressOf(ctx, s)
	if err != nil || p.Stopped || a.Now().Before(p.NotBefore) {
		return false, err
	}
	m, next, err := a.nextMessage(ctx, s, p)
	if err != nil || m == nil && next == p.Cursor {
		return false, err
	} else if m == nil {
		p.Cursor, p.Sending, p.Failure = next, 0, ""
		return false, a.save(ctx, s, p)
	}
	p.Sending, p.NotBefore = len(m.Data.Changes), a.Now().Add(claimLength)
	if err := a.save(ctx, s, p); err != nil {
		return false, err
	}
	if err = a.send(ctx, s, m); err == nil {
		*p = progress{Cursor: next, Delivered: p.Delivered + int64(p.Sending), LastDelivery: a.Now().UTC(), version: p.version}
	} else {
		p.Failure, p.NotBefore = err.Error(), time.Time{}
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		p.NotBefore, p.Stopped = a.Now().Add(refused.retryAfter), refused.status == http.StatusGone
	}
	saveErr := a.save(context.WithoutCancel(ctx), s, p)
	return true, cmp.Or(err, saveErr)
}

// nextMessage returns the message that is due, or nil, and the cursor that follows it.
func (a *Alerts) nextMessage(ctx context.Context, s saved, p *progress) (m *Message, next string, err error) {
	q, err := queryOf(s.Filter)
	if err != nil {
		return nil, "", err
	}
	q.Cursor = p.Cursor
	var picked []calendar.Change
	for page, err := range calendar.ChangePages(ctx, a.Desk, q) {
		switch {
		case errors.Is(err, calendar.ErrCursorTooOld): // an empty cursor starts at the oldest change kept
			return gapMessage(s, p.Cursor, a.Now()), "", nil
		case errors.Is(err, calendar.ErrBadCursor): // another store's calendar was copied over this one
			next, err = a.newestCursor(ctx)
			return gapMessage(s, p.Cursor, a.Now()), next, err
		case err != nil:
			return nil, "", err
		}
		for _, c := range page.Changes {
			if wanted, err := inRange(s.Filter, &c, a.Now().Location()); err != nil {
				return nil, "", err
			} else if wanted {
				picked = append(picked, c)
			}
			if len(picked) == cmp.Or(p.Sending, maxChanges) {
				return changesMessage(s, picked), c.Cursor, nil
			}
		}
		next = page.Next
	}
	if picked == nil {
		return nil, next, nil
	}
	return changesMessage(s, picked), next, nil
}

func (a *Alerts) send(ctx context.Context, s saved, m *Message) error {
	ctx, cancel := context.WithTimeoutCause(ctx, sendTimeout, fmt.Errorf("the receiver did not answer in %v", sendTimeout))
	defer cancel()
	switch {
	case a.Topic != nil:
		return a.Topic.Send(ctx, m)
	case s.Webhook == nil:
		return errors.New("it was made for a deployment's topic")
	}
	return s.Webhook.Send(ctx, m)
}
