// Package kinesis sends posts to a Kinesis stream.
package kinesis

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"
	"github.com/zeebo/xxh3"

	"twical/internal/awsclient"
	"twical/internal/input"
	"twical/internal/kinesis/kpl"
	"twical/shared/post"
)

const (
	maxCallRecords = 500
	// maxCallBytes is half of what PutRecords takes, and five seconds of one shard's capacity.
	maxCallBytes = 5 << 20
	// maxKeyBytes is the length of a 64-bit hash in base 36.
	maxKeyBytes = 13
	// maxRecordBytes is a stream's default limit, less the key, which counts towards it.
	maxRecordBytes = 1<<20 - maxKeyBytes
	// packBytes keeps an aggregated record, with its framing, inside one 25 KB unit of billing.
	packBytes = 24_900
)

// Client is the part of the Kinesis API that a Producer calls.
type Client interface {
	PutRecords(context.Context, *sdk.PutRecordsInput, ...func(*sdk.Options)) (*sdk.PutRecordsOutput, error)
}

// Producer writes to one stream, in no set order. It is safe for concurrent use.
// After an error some records may be in the stream. Sending them again is safe: a post counts once.
type Producer struct {
	Client Client
	Stream string
	// Aggregate packs many posts into each record, in the Kinesis Producer Library's format.
	Aggregate bool
}

// NewProducer returns a Producer for the stream of that name.
func NewProducer(cfg aws.Config, stream string) *Producer {
	return &Producer{Client: sdk.NewFromConfig(cfg), Stream: stream}
}

// Send writes posts in their native form, and returns once the stream holds them all.
func (p *Producer) Send(ctx context.Context, posts []post.Post) error {
	messages := make([][]byte, len(posts))
	var line []byte
	for i := range posts {
		line = input.AppendNative(line[:0], &posts[i])
		messages[i] = append([]byte(nil), line...)
	}
	if !p.Aggregate {
		return p.Put(ctx, messages)
	}
	var entries []types.PutRecordsRequestEntry
	for pack := range runs(messages, len(messages), packBytes, func(m []byte) int { return len(m) + kpl.Overhead }) {
		// The messages have the same key as their record. Otherwise a consumer may take them for another shard's, and drop them.
		key := keyOf(pack[0])
		entries = append(entries, types.PutRecordsRequestEntry{PartitionKey: &key, Data: kpl.Pack(key, pack)})
	}
	return p.put(ctx, entries)
}

// Put writes records as they are, and returns once the stream holds them all.
func (p *Producer) Put(ctx context.Context, records [][]byte) error {
	entries := make([]types.PutRecordsRequestEntry, len(records))
	for i, record := range records {
		entries[i] = types.PutRecordsRequestEntry{PartitionKey: aws.String(keyOf(record)), Data: record}
	}
	return p.put(ctx, entries)
}

// keyOf spreads records evenly over the shards. Counts do not depend on which shard has a post.
func keyOf(record []byte) string { return strconv.FormatUint(xxh3.Hash(record), 36) }

func (p *Producer) put(ctx context.Context, entries []types.PutRecordsRequestEntry) error {
	for _, entry := range entries {
		if len(entry.Data) > maxRecordBytes {
			return fmt.Errorf("a record of %d bytes is past the stream's limit of 1 MiB", len(entry.Data))
		}
	}
	size := func(e types.PutRecordsRequestEntry) int { return len(e.Data) + len(*e.PartitionKey) }
	err := awsclient.Each(ctx, runs(entries, maxCallRecords, maxCallBytes, size), p.putCall)
	if _, missing := errors.AsType[*types.ResourceNotFoundException](err); missing {
		return fmt.Errorf("this account and region have no stream %q: use the stack's output StreamName, and check AWS_REGION", p.Stream)
	}
	if err != nil {
		return fmt.Errorf("stream %s: %w", p.Stream, err)
	}
	return nil
}

// putCall makes one PutRecords call, and resends the entries that fail inside it.
func (p *Producer) putCall(ctx context.Context, entries []types.PutRecordsRequestEntry) error {
	var cause string
	err := awsclient.Resend(ctx, entries, func(entries []types.PutRecordsRequestEntry) (left []types.PutRecordsRequestEntry, err error) {
		out, err := p.Client.PutRecords(ctx, &sdk.PutRecordsInput{StreamName: &p.Stream, Records: entries})
		if full, ok := errors.AsType[*types.ProvisionedThroughputExceededException](err); ok {
			cause = full.ErrorCode()
			return entries, nil
		}
		if err != nil {
			return nil, err
		}
		if len(out.Records) != len(entries) {
			return nil, fmt.Errorf("%d results came back for %d records", len(out.Records), len(entries))
		}
		for i, result := range out.Records {
			if result.ErrorCode != nil {
				left, cause = append(left, entries[i]), *result.ErrorCode
			}
		}
		return left, nil
	})
	if _, stalled := errors.AsType[awsclient.StalledError](err); stalled {
		return fmt.Errorf("%w (%s): the stream may need more shards", err, cause)
	}
	return err
}

// runs cuts values into runs within a count and a total size. A value too large stands alone.
func runs[T any](values []T, maxCount, maxSize int, size func(T) int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for rest := values; len(rest) > 0; {
			n, total := 1, size(rest[0])
			for ; n < min(len(rest), maxCount); n++ {
				if total += size(rest[n]); total > maxSize {
					break
				}
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}
