package kinesis

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"twical/internal/kinesis/batch"
	"twical/shared/store"
)

// failedPrefix is where Lambda writes the batches that it gave up on.
const failedPrefix = "aws/lambda/"

// Redriver puts the batches that Lambda gave up on back into their stream.
type Redriver struct {
	Failed   store.Bucket
	Producer *Producer
	// DryRun counts the batches and changes nothing.
	DryRun bool
	// Unreadable is told of each object that holds no batch. Such an object stays in the bucket.
	Unreadable func(name string, err error)
}

// Redriven counts what a Redriver has sent.
type Redriven struct{ Batches, Records int }

// Run sends each batch and only then deletes it, so it can be stopped and run again at any moment.
func (r *Redriver) Run(ctx context.Context) (Redriven, error) {
	var done Redriven
	names, err := r.Failed.List(ctx, failedPrefix)
	if err != nil {
		return done, err
	}
	for _, name := range names {
		object, _, err := r.Failed.Get(ctx, name)
		if errors.Is(err, store.ErrNotFound) {
			continue // it expired, or another redrive took it
		}
		if err != nil {
			return done, err
		}
		records, err := failedRecords(object)
		if err != nil {
			r.Unreadable(name, err)
			continue
		}
		if !r.DryRun {
			if err := r.Producer.Put(ctx, records); err != nil {
				return done, err
			}
			if err := r.Failed.Delete(ctx, name); err != nil {
				return done, err
			}
		}
		done.Batches++
		done.Records += len(records)
	}
	return done, nil
}

// failedRecords reads Lambda's note of a failed invocation, which has the event as a JSON string.
func failedRecords(object []byte) ([][]byte, error) {
	var invocation struct {
		Payload string `json:"payload"`
	}
	if err := json.Unmarshal(object, &invocation); err != nil {
		return nil, fmt.Errorf("not a failed invocation: %w", err)
	}
	records, err := batch.Parse(invocation.Payload)
	data := make([][]byte, len(records))
	for i, record := range records {
		data[i] = record.Data
	}
	return data, err
}
