package kinesis

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"twical/internal/input"
	"twical/internal/kinesis/kpl"
	"twical/shared/post"
	"twical/shared/store"
	"twical/shared/store/memory"
)

// stream keeps the limits of PutRecords, and throttles a share of the entries.
type stream struct {
	throttled float64
	err       error

	mu      sync.Mutex
	random  rand.PCG
	records [][]byte
}

func (s *stream) PutRecords(_ context.Context, in *sdk.PutRecordsInput, _ ...func(*sdk.Options)) (*sdk.PutRecordsOutput, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return nil, s.err
	}
	out, size, random := &sdk.PutRecordsOutput{}, 0, rand.New(&s.random)
	if random.Float64() < s.throttled/4 {
		return nil, &types.ProvisionedThroughputExceededException{}
	}
	for _, entry := range in.Records {
		if size += len(entry.Data) + len(*entry.PartitionKey); size > 5<<20 || len(in.Records) > 500 || *entry.PartitionKey == "" {
			return nil, errors.New("the call is past a limit")
		}
		var result types.PutRecordsResultEntry
		if random.Float64() < s.throttled {
			result.ErrorCode = aws.String("ProvisionedThroughputExceededException")
		} else {
			s.records = append(s.records, entry.Data)
		}
		out.Records = append(out.Records, result)
	}
	return out, nil
}

func TestEveryPostArrivesOnceThroughThrottling(t *testing.T) {
	posts := make([]post.Post, 1300)
	for i := range posts {
		posts[i] = post.Post{ID: fmt.Sprint(i), Source: post.SourceX, CreatedAt: time.Unix(1773165600, 0), Text: "An invented post"}
		if i < 70 { // together past the size of one call
			posts[i].Text = strings.Repeat("x", 90_000)
		}
	}
	for _, aggregate := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			s := &stream{throttled: 0.4}
			if err := (&Producer{Client: s, Aggregate: aggregate}).Send(t.Context(), posts); err != nil {
				t.Fatal(err)
			}
			decoder := input.NewDecoder(input.Options{TimeOptional: true}) // the clock of this test stands in 2000
			arrivals := map[string]int{}
			for _, record := range s.records {
				messages, err := kpl.Unpack(nil, record)
				if err != nil || (len(messages) > 1 && len(record) > 25_000) {
					t.Fatalf("a record of %d bytes: %v", len(record), err)
				}
				for _, message := range messages {
					decoded, _ := decoder.Append(nil, message)
					arrivals[decoded[0].ID]++
				}
			}
			for _, p := range posts {
				if arrivals[p.ID] != 1 {
					t.Fatalf("post %s arrived %d times", p.ID, arrivals[p.ID])
				}
			}
			if aggregate != (len(s.records) < 100) {
				t.Errorf("aggregate %v made %d records", aggregate, len(s.records))
			}
		})
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for want, c := range map[string]struct {
		stream *stream
		size   int
	}{
		"more shards":       {&stream{throttled: 1}, 1},
		`no stream "posts"`: {&stream{err: &types.ResourceNotFoundException{}}, 1},
		"1 MiB":             {&stream{}, 1 << 20},
	} {
		synctest.Test(t, func(t *testing.T) {
			err := (&Producer{Client: c.stream, Stream: "posts"}).Put(t.Context(), [][]byte{make([]byte, c.size)})
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}

func TestRedriveDeletesOnlyWhatTheStreamHolds(t *testing.T) {
	ctx := t.Context()
	event := fmt.Sprintf(`{"Records":[{"kinesis":{"data":%q}}]}`, base64.StdEncoding.EncodeToString([]byte("a post")))
	invocation, _ := json.Marshal(map[string]string{"version": "1.0", "payload": event})
	failed := memory.New().Bucket
	err := failed.Put(ctx,
		store.Object{Name: "aws/lambda/a-batch", Data: invocation},
		store.Object{Name: "aws/lambda/no-payload", Data: []byte(`{"version":"1.0"}`)},
		store.Object{Name: "notes", Data: invocation})
	if err != nil {
		t.Fatal(err)
	}
	s := &stream{}
	var unreadable string
	r := Redriver{Failed: failed, Producer: &Producer{Client: s}, Unreadable: func(name string, _ error) { unreadable = name }}
	check := func(step string, batches, records, objects int) {
		t.Helper()
		done, err := r.Run(ctx)
		names, _ := failed.List(ctx, "")
		if !errors.Is(err, s.err) || done != (Redriven{batches, batches}) || len(s.records) != records || len(names) != objects {
			t.Fatalf("%s: got %v, %v, records %q and objects %v", step, done, err, s.records, names)
		}
	}
	r.DryRun = true
	check("a dry run", 1, 0, 3)
	r.DryRun, s.err = false, errors.New("down")
	check("a stream that is down", 0, 0, 3)
	s.err = nil
	check("a stream that is up", 1, 1, 2)
	check("again", 0, 1, 2)
	if !slices.Equal(s.records[0], []byte("a post")) || unreadable != "aws/lambda/no-payload" {
		t.Errorf("sent %q, and reported %q", s.records, unreadable)
	}
}
