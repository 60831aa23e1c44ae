package twical

import (
	"context"
	"sync"
	"time"

	"twical/internal/alert"
	"twical/internal/pipeline"
	"twical/internal/pipeline/desk"
	"twical/internal/pipeline/paced"
	"twical/shared/store"
)

// Worker is a Store in a process that does one job of a deployment, as each Lambda function does.
// Nothing runs in the background, and new posts reach the calendar only when some Worker calls Fold.
type Worker struct {
	*Store
	paced *paced.Folder
}

// WorkerOptions describe a Worker's deployment. A job sets only those that it needs.
type WorkerOptions struct {
	// Tagger is needed to add posts. A program that makes no Tagger links no tagging models.
	Tagger *Tagger
	// Partitions is the number of queues that a new store gets.
	Partitions int
	// RetentionDays takes the place of the store's own setting, unless it is 0. See Store.SetRetention.
	RetentionDays int
	// MemoryMB is the process's memory, from which Fold sizes its cache.
	MemoryMB int
	// AlertTopic receives the messages of all alerts.
	AlertTopic AlertSender
	// Now is the clock, whose zone decides what "today" is in an alert's filter. nil is time.Now.
	Now func() time.Time
}

type (
	// AlertSender delivers the messages of alerts.
	AlertSender = alert.Sender
	// FoldReport says what a Fold did.
	FoldReport = pipeline.Report
)

// NewWorker returns a Worker on a deployment's table and bucket. It reads nothing until it is used.
func NewWorker(storage store.Store, o WorkerOptions) *Worker {
	published := desk.Open(storage)
	published.Backlog = reusedFor(time.Minute, published.Backlog)
	s := newStore(storage, published, o.Tagger, nil, o.Partitions)
	s.deployed, s.ingester.Compact, s.alerts.Topic = true, true, o.AlertTopic
	if o.Now != nil {
		s.alerts.Now = o.Now
	}
	return &Worker{s, paced.NewFolder(storage, paced.Options(o.Partitions, o.RetentionDays, o.MemoryMB))}
}

// Fold counts the posts that wait, and publishes the days that are due. With settle, it ranks every
// day again. It does nothing while another Worker folds, and stops in time for ctx's deadline.
func (w *Worker) Fold(ctx context.Context, settle bool) (FoldReport, error) {
	return w.paced.Run(ctx, settle)
}

// DeliverAlerts sends the changes that wait to the AlertTopic.
func (w *Worker) DeliverAlerts(ctx context.Context) error { return w.alerts.Deliver(ctx) }

type backlogCounter = func(ctx context.Context, partitions int) (int, error)

// reusedFor keeps a count of the backlog for a while. Most requests ask for the calendar's status, and
// DynamoDB bills the count by the size of all that waits.
func reusedFor(life time.Duration, count backlogCounter) backlogCounter {
	var counting sync.Mutex
	var deltas int
	var expires time.Time
	return func(ctx context.Context, partitions int) (_ int, err error) {
		counting.Lock()
		defer counting.Unlock()
		// Round drops the monotonic clock, which need not advance while Lambda freezes the process.
		if now := time.Now().Round(0); !now.Before(expires) {
			if deltas, err = count(ctx, partitions); err == nil {
				expires = now.Add(life)
			}
		}
		return deltas, err
	}
}
