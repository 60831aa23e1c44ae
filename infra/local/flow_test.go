//go:build stack

package local

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/kinesis"
	"github.com/aws/aws-sdk-go-v2/service/kinesis/types"

	"twical/internal/awsclient/awstest"
	"twical/internal/entry"
	"twical/internal/input"
	"twical/internal/pipeline"
	"twical/shared/calendar"
	"twical/shared/post"
)

// running is a stack with its functions under the emulator. It does by hand what AWS would do
// around them: polling the stream, keeping the schedules and passing on HTTP requests.
type running struct {
	*stack
	t         *testing.T
	emulators map[string]*emulator
	apiURL    string
	iterators map[string]*string // by shard
}

// start runs every function but the collector, which needs a feed.
func start(t *testing.T, name string, parameters ...string) *running {
	r := &running{stack: deploy(t, name, parameters...), t: t, emulators: map[string]*emulator{}}
	for name := range r.Functions {
		if name != "CollectFunction" {
			r.emulators[name] = r.emulate(t, name)
		}
	}
	r.apiURL = r.emulators["ApiFunction"].gateway(t, r.Routes)
	return r
}

// poll returns the records that have come since the last poll, as events of a few records.
// It reads the stream that the template maps to the ingest function, from where the template says.
func (r *running) poll() (batches [][]byte) {
	t, client := r.t, kinesis.NewFromConfig(r.aws)
	mappings := r.Functions["IngestFunction"].Mappings
	if len(mappings) != 1 {
		t.Fatalf("the ingest function has the mappings %v", mappings)
	}
	_, stream, _ := strings.Cut(mappings[0].EventSourceArn, "stream/")
	if r.iterators == nil {
		r.iterators = map[string]*string{}
		shards, err := client.ListShards(t.Context(), &kinesis.ListShardsInput{StreamName: &stream})
		must(t, err)
		for _, shard := range shards.Shards {
			first, err := client.GetShardIterator(t.Context(), &kinesis.GetShardIteratorInput{
				StreamName: &stream, ShardId: shard.ShardId, ShardIteratorType: types.ShardIteratorType(mappings[0].StartingPosition),
			})
			must(t, err)
			r.iterators[*shard.ShardId] = first.ShardIterator
		}
	}
	for shard := range r.iterators {
		for {
			got, err := client.GetRecords(t.Context(), &kinesis.GetRecordsInput{ShardIterator: r.iterators[shard], Limit: aws.Int32(20)})
			must(t, err)
			if len(got.Records) == 0 {
				break
			}
			r.iterators[shard] = got.NextShardIterator
			var event events.KinesisEvent
			for _, record := range got.Records {
				event.Records = append(event.Records, kinesisRecord(shard, *record.SequenceNumber, record.Data))
			}
			batch, err := json.Marshal(event)
			must(t, err)
			batches = append(batches, batch)
		}
	}
	return batches
}

// kinesisRecord is as long as Lambda's own, so that as many fit an event.
func kinesisRecord(shard, sequence string, data []byte) events.KinesisEventRecord {
	sequence = fmt.Sprintf("%056s", sequence)
	return events.KinesisEventRecord{
		AwsRegion: awstest.Region, EventID: shard + ":" + sequence, EventName: "aws:kinesis:record", EventSource: "aws:kinesis",
		EventSourceArn:    "arn:aws:kinesis:us-east-1:" + account + ":stream/twical-Stream-EXAMPLE12345",
		InvokeIdentityArn: "arn:aws:iam::" + account + ":role/twical-IngestRole-EXAMPLE12345", EventVersion: "1.0",
		Kinesis: events.KinesisRecord{Data: data, PartitionKey: "key", SequenceNumber: sequence, KinesisSchemaVersion: "1.0"},
	}
}

func (r *running) ingest(batches ...[]byte) {
	for _, batch := range batches {
		r.emulators["IngestFunction"].invoke(r.t, batch)
	}
}

// tick invokes the functions built from a folder, each with the event of its schedule.
func (r *running) tick(codeURI string) (lastAnswer []byte) {
	for _, name := range slices.Sorted(maps.Keys(r.emulators)) {
		if f := r.Functions[name]; f.CodeURI == codeURI {
			if len(f.ScheduledEvents) != 1 {
				r.t.Fatalf("%s has the schedules %v", name, f.ScheduledEvents)
			}
			lastAnswer = r.emulators[name].invoke(r.t, []byte(f.ScheduledEvents[0]))
		}
	}
	return lastAnswer
}

func (r *running) fold() (report pipeline.Report) {
	must(r.t, json.Unmarshal(r.tick("functions/fold"), &report))
	return report
}

func (r *running) get(path string, status int) []byte {
	r.t.Helper()
	return r.request(http.MethodGet, path, "", "", status)
}

func (r *running) request(method, path, authorization, body string, status int) []byte {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.apiURL+path, strings.NewReader(body))
	must(r.t, err)
	if authorization != "" {
		request.Header.Set("Authorization", authorization)
	}
	response, err := http.DefaultClient.Do(request)
	must(r.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		r.t.Fatalf("%s %s: got %s, want %d: %s %v", method, path, response.Status, status, answer, err)
	}
	return answer
}

// events returns the whole calendar, as `twical events --api` prints it.
func (r *running) events(args ...string) calendar.Calendar {
	return r.calendarFrom(append([]string{"events", "--api", r.apiURL}, args...)...)
}

func (r *running) calendarFrom(args ...string) (c calendar.Calendar) {
	r.t.Helper()
	must(r.t, json.Unmarshal(r.twical(r.t, append(args, "--all", "--format", "json")...), &c))
	return c
}

// withoutHistory prints a calendar without what depends on the order in which posts came.
func withoutHistory(c calendar.Calendar) []byte {
	entry.ClearHistory(c)
	text, _ := json.MarshalIndent(c, "", " ")
	return text
}

func (r *running) wantCalendar(want calendar.Calendar) {
	r.t.Helper()
	if len(want.Days) < 2 {
		r.t.Fatalf("a calendar of %d days is too small to compare", len(want.Days))
	}
	got, wanted := withoutHistory(r.events()), withoutHistory(want)
	at := 0
	for at < min(len(got), len(wanted)) && got[at] == wanted[at] {
		at++
	}
	if !bytes.Equal(got, wanted) {
		around := func(text []byte) []byte { return text[max(0, at-400):min(len(text), at+200)] }
		r.t.Fatalf("the API's calendar has\n%s\nwhere twical calendar has\n%s", around(got), around(wanted))
	}
}

// wantEveryRightUsed fails if the template grants a function an action that it did not need.
func (r *running) wantEveryRightUsed(names ...string) {
	for _, name := range names {
		if unused := r.gate.unusedRights(name, r.Functions[name]); unused != nil {
			r.t.Errorf("%s never used its rights %v", name, unused)
		}
	}
}

func writePosts(t *testing.T, posts []post.Post) (path string) {
	var lines []byte
	for i := range posts {
		lines = append(input.AppendNative(lines, &posts[i]), '\n')
	}
	path = filepath.Join(t.TempDir(), "posts.jsonl")
	must(t, os.WriteFile(path, lines, 0o600))
	return path
}
