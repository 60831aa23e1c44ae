//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"strings"

	"twical/bench/internal/process"
	"twical/functions/api/gateway"
	"twical/functions/ingest/ingesting"
	"twical/internal/eventtype"
	"twical/internal/garbage"
	"twical/internal/pipeline"
	"twical/internal/pipeline/paced"
	"twical/shared/api"
	"twical/shared/store"
	"twical/shared/twical"
)

const (
	// recordsPerEvent is about what fits Lambda's 6 MB, at one post a record.
	recordsPerEvent = 5000
	// warmPosts arrive between two folds.
	warmPosts = 10_000
)

// handlers run each function's handler over a local store, set up as its main does.
var handlers = map[jobKind]func(job, context.Context, store.Store) error{
	ingestLambda: job.ingest, firstFoldLambda: job.firstFold, laterFoldsLambda: job.laterFolds,
	typesLambda: job.types, apiLambda: job.api,
}

func (b *bench) lambda(ctx context.Context, size int) error {
	posts, err := b.input(ctx, first(size))
	if err != nil {
		return err
	}
	further, err := b.input(ctx, stretch{size, size + warmPosts, dailyPace})
	if err != nil {
		return err
	}
	dir, err := b.emptyStore("lambda", size)
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for _, j := range []job{
		{Kind: ingestLambda, Posts: posts}, {Kind: firstFoldLambda}, {Kind: laterFoldsLambda, Posts: further},
		{Kind: apiLambda}, {Kind: typesLambda, Sweeps: b.sweeps},
	} {
		j.Store, j.Size = dir, size
		if err := j.spawn(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (j job) ingest(ctx context.Context, s store.Store) error {
	handler, err := ingesting.NewHandler(s, 1, twical.Options{})
	if err != nil {
		return err
	}
	var total process.Cost
	var event []byte
	err = eachBatch(j.Posts, recordsPerEvent, func(lines []byte, posts int) error {
		event = appendKinesisEvent(event[:0], lines)
		c, err := process.During(os.Getpid(), func() error {
			answer, err := handler.Invoke(ctx, event)
			if err == nil && string(answer) != fmt.Sprintf(`{"read":%d,"skipped":0}`, posts) {
				err = fmt.Errorf("sent %d posts, and got %s", posts, answer)
			}
			return err
		})
		total = total.Then(c)
		return err
	})
	if err == nil {
		row{j.Size, "Lambda", "ingest", j.Size}.print(total)
	}
	return err
}

// appendKinesisEvent gives each line a record, with all the fields that Lambda sends.
func appendKinesisEvent(event, lines []byte) []byte {
	const (
		sequence = "49590338271490256608559692538361571095921575989136588898"
		before   = `{"kinesis":{"kinesisSchemaVersion":"1.0","partitionKey":"1000000000000000000","sequenceNumber":"` + sequence + `","data":"`
		after    = `","approximateArrivalTimestamp":1736164800.123},"eventSource":"aws:kinesis","eventVersion":"1.0",` +
			`"eventID":"shardId-000000000000:` + sequence + `","eventName":"aws:kinesis:record",` +
			`"invokeIdentityArn":"arn:aws:iam::123456789012:role/ingest","awsRegion":"us-east-1",` +
			`"eventSourceARN":"arn:aws:kinesis:us-east-1:123456789012:stream/posts"},`
	)
	event = append(event, `{"Records":[`...)
	for line := range bytes.Lines(lines) {
		event = append(base64.StdEncoding.AppendEncode(append(event, before...), line), after...)
	}
	return append(bytes.TrimSuffix(event, []byte(",")), "]}"...)
}

// folder returns a function that times one call of a fold handler, which stays warm.
func (j job) folder(ctx context.Context, s store.Store) func(label string, posts int, settle bool) error {
	garbage.Limit()
	folder := paced.NewFolder(s, pipeline.Options{Partitions: 1})
	return func(label string, posts int, settle bool) error {
		return row{j.Size, "Lambda", label, posts}.repeat(os.Getpid(), 1, func() error {
			_, err := folder.Run(ctx, settle)
			return err
		})
	}
}

func (j job) firstFold(ctx context.Context, s store.Store) error {
	return j.folder(ctx, s)("fold, all as one backlog", j.Size, false)
}

func (j job) laterFolds(ctx context.Context, s store.Store) error {
	fold := j.folder(ctx, s)
	if err := fold("fold, cold start", 0, false); err != nil {
		return err
	}
	if err := fold("fold, settle", 0, true); err != nil {
		return err
	}
	if err := (job{Kind: ingestLambda, Posts: j.Posts, Store: j.Store, Quiet: true}).spawn(ctx); err != nil {
		return err
	}
	return fold("fold, warm, "+whole(warmPosts)+" new posts", 0, false)
}

func (j job) types(ctx context.Context, s store.Store) error {
	garbage.Limit()
	return row{j.Size, "Lambda", fmt.Sprintf("types, %d sweeps", j.Sweeps), 0}.repeat(os.Getpid(), 1, func() error {
		_, err := pipeline.FitTypes(ctx, s, pipeline.FitOptions{Options: eventtype.Options{Sweeps: j.Sweeps}})
		return err
	})
}

func (j job) api(ctx context.Context, s store.Store) error {
	handler := gateway.Adapt(api.New(twical.NewWorker(s, twical.WorkerOptions{}), api.Options{}))
	return timeRoutes(row{size: j.Size, through: "Lambda"}, os.Getpid(), func(target string) ([]byte, error) {
		var event gateway.Request
		event.RawPath, event.RawQueryString, _ = strings.Cut(target, "?")
		event.RequestContext.HTTP.Method, event.RequestContext.DomainName = http.MethodGet, "api.example"
		answer, err := handler(ctx, event)
		if err == nil && answer.StatusCode != http.StatusOK {
			err = fmt.Errorf("%s: %d: %s", target, answer.StatusCode, answer.Body)
		}
		return []byte(answer.Body), err
	})
}
