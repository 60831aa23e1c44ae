// Package ingesting is the ingest function's handler, over any store.
package ingesting

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"twical/functions/internal/host"
	"twical/internal/input"
	"twical/internal/kinesis/batch"
	"twical/internal/kinesis/kpl"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/twical"
)

// maxLoggedSkips bounds a batch's log, so that a broken producer does not run up a bill.
const maxLoggedSkips = 20

var errRefused = errors.New("the post is dated more than a day ahead")

// Handler is a lambda.Handler, and so gets the event undecoded. Lambda calls it one batch at a time.
type Handler struct {
	worker  *twical.Worker
	decoder *input.Decoder
}

// NewHandler returns the Handler of a store. A new store gets so many partitions.
func NewHandler(s store.Store, partitions int, options twical.Options) (*Handler, error) {
	reading := twical.ReadOptions{Zone: options.Zone}
	if options.DayFirst {
		reading.DateOrder = twical.DayFirst
	}
	tagger, err := twical.NewTagger(options)
	return &Handler{twical.NewWorker(s, twical.WorkerOptions{Tagger: tagger, Partitions: partitions}), input.NewDecoder(reading)}, err
}

// Invoke skips what it cannot read, since a retry would not help. It fails the whole batch if the
// store fails: Lambda then sends it again, and a post that was stored already counts once.
func (h *Handler) Invoke(ctx context.Context, event []byte) ([]byte, error) {
	records, err := batch.Parse(string(event))
	if err != nil {
		return nil, err
	}
	tagged, read, skipped := h.worker.NewBatch(), 0, 0
	for _, record := range records {
		posts, causes := h.decode(record.Data)
		tagged.Skip(len(causes))
		refused := tagged.Add(posts)
		read += len(posts) - refused
		for _, cause := range append(causes, slices.Repeat([]error{errRefused}, refused)...) {
			if skipped++; skipped <= maxLoggedSkips {
				slog.WarnContext(ctx, "skipped a record", "record", record.ID, "cause", cause)
			}
		}
	}
	counted := tagged.Counted()
	if err := tagged.Commit(ctx); err != nil {
		return nil, err
	}
	metrics := []host.Metric{host.Count("PostsRead", read), host.Count("PostsSkipped", skipped)}
	host.Report(ctx, "ingested", metrics, "records", len(records), "counted", counted)
	return fmt.Appendf(nil, `{"read":%d,"skipped":%d}`, read, skipped), nil
}

// decode returns a record's posts and deletes, and the cause of each that is lost.
func (h *Handler) decode(record []byte) (posts []post.Post, causes []error) {
	messages, err := kpl.Unpack(nil, record)
	if err != nil {
		return nil, []error{err}
	}
	for _, message := range messages {
		var errs []error
		posts, errs = h.decoder.AppendLines(posts, message)
		causes = append(causes, errs...)
	}
	return posts, causes
}
