//go:build stack

package local

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"twical/internal/eventtype"
	"twical/internal/kinesis"
	"twical/internal/pipeline"
	"twical/internal/sample"
	"twical/shared/calendar"
	"twical/shared/post"
	"twical/shared/store"
	awsstore "twical/shared/store/aws"
)

// otherForms are invented records as `aws kinesis put-record` would send them. The last is bad.
var otherForms = [][]byte{
	[]byte(`{"id": "n1", "created_at": "2026-03-10T14:00:00-04:00", "user": "a1", "text": "Blue Atlas releases Paper Moons on Friday"}`),
	[]byte(`{"id_str": "11", "created_at": "Tue Mar 10 18:01:00 +0000 2026", "full_text": "Cannot wait to see Blue Atlas play on Friday", "user": {"id_str": "7"}}`),
	[]byte(`{"data": {"id": "12", "created_at": "2026-03-10T18:02:00.000Z", "text": "Blue Atlas will perform on Friday", "author_id": "8"}}`),
	[]byte(`{"text": "cut off`),
}

func TestDefaultStack(t *testing.T) {
	r := start(t, "twical")
	r.wantBuilt(t)
	r.wantEnvFile()
	if r.Functions["CollectFunction"] != nil || !maps.Equal(r.Routes, map[string]string{"$default": "AWS_IAM"}) {
		t.Error("by default the collector must be off, and the API private and read-only")
	}
	if empty := r.events(); len(empty.Days) != 0 {
		t.Errorf("a new stack has the calendar %v", empty)
	}

	t.Log("posts arrive twice, out of order and through an outage")
	posts, others := writePosts(t, sample.Posts()), filepath.Join(t.TempDir(), "others.jsonl")
	must(t, os.WriteFile(others, bytes.Join(otherForms, []byte("\n")), 0o600))
	// moto slows with each record in a shard, so only some go one to a record.
	r.twical(t, "ingest", "--stream", r.Outputs["StreamName"], "--aggregate", posts)
	r.twical(t, "ingest", "--stream", r.Outputs["StreamName"], writePosts(t, sample.Posts()[:600]))
	batches := r.poll()
	r.failAndRedrive(batches[0])
	slices.Reverse(batches[1:])
	r.ingest(batches[1:]...)
	r.tick("functions/fold")
	must(t, kinesis.NewProducer(r.aws, r.Outputs["StreamName"]).Put(t.Context(), otherForms))
	r.ingest(append(r.poll(), batches[1])...)
	r.tick("functions/fold")
	r.tick("functions/types")
	r.tick("functions/fold")
	r.wantCalendar(r.calendarFrom("calendar", "--models", r.typeModel(), posts, others))
	var status calendar.Status
	if must(t, json.Unmarshal(r.get("/v1/status", http.StatusOK), &status)); status.Skipped != 1 {
		t.Errorf("got status %+v", status)
	}
	r.get("/v1/events?date=someday", http.StatusBadRequest)

	t.Log("a fit that was cut short goes on, and a new model serves")
	r.resumeFit()
	_, err := pipeline.FitTypes(t.Context(), r.store(), pipeline.FitOptions{Options: smallFit, Restart: true, Force: true})
	must(t, err)
	r.tick("functions/fold")
	r.wantCalendar(r.calendarFrom("calendar", "--models", r.typeModel(), posts, others))

	t.Log("settings and deletes reach the calendar")
	r.relabelHideAndDelete()

	t.Log("a reader follows the calendar, and only the operator corrects it")
	id := r.busiestEntry("")
	r.readDesk(id, "")
	r.patch(id, signed, http.StatusForbidden)
	r.twical(t, "edit", "--stack", r.name, id, "--title", correctedTitle)
	r.wantCorrected(id, "")

	t.Log("alerts reach a subscriber of the topic")
	r.alertThroughTheTopic()

	t.Log("a fold gives way to one that is still running")
	r.foldBesideAnother()

	for _, e := range r.emulators {
		e.invoke(t, e.sampleEvent(t))
	}
	r.wantEveryRightUsed(slices.Collect(maps.Keys(r.Functions))...)
	r.wantAlarmMetricsLogged()
}

func TestPartitionedPublicStack(t *testing.T) {
	r := start(t, "public", "Access=public", "AllowEdits=true", "Partitions=4", "Shards=2", "FoldMemory=2048", "FoldMinutes=2",
		"Zone=Asia/Tokyo", "DayFirst=true", "CreateDashboard=true")
	r.wantBuilt(t)
	if len(r.Functions) != 5 || r.Outputs["DashboardName"] == "" {
		t.Errorf("got the functions %v", slices.Sorted(maps.Keys(r.Functions)))
	}
	zoneless := sample.Posts()
	for i := range zoneless {
		zoneless[i].HasOffset = false
	}
	posts := writePosts(t, zoneless)
	r.twical(t, "ingest", "--stack", r.name, "--aggregate", posts)
	r.ingest(r.poll()...)
	r.tick("functions/fold")

	want := r.calendarFrom("calendar", "--tz", "Asia/Tokyo", "--day-first", posts)
	for _, day := range want.Days {
		for _, entry := range day.Entries {
			for i := range entry.Evidence {
				entry.Evidence[i].Text = ""
			}
		}
	}
	r.wantCalendar(want)

	id := r.busiestEntry("")
	if posts := r.readDesk(id, ""); bytes.Contains(posts, []byte(`"text"`)) {
		t.Errorf("a visitor is shown posts' text: %s", posts)
	}
	for _, authorization := range []string{"", "Bearer guess", signed} {
		r.patch(id, authorization, http.StatusForbidden)
	}
	r.patch(id, "Bearer "+r.secret("WriteTokenSecret"), http.StatusOK)
	r.wantCorrected(id, "")
}

// foldBesideAnother calls the function while a fold of the test's own is held up with the lease.
func (r *running) foldBesideAnother() {
	s, during := r.store(), pipeline.Report{}
	s.Bucket = stalledBucket{s.Bucket, sync.OnceFunc(func() { during = r.fold() })}
	_, err := pipeline.NewFolder(s, pipeline.Options{Lease: 10 * time.Minute}).Run(r.t.Context())
	if must(r.t, err); !during.Busy || r.fold().Busy {
		r.t.Error("the function should give way while the other fold runs, and only then")
	}
}

type stalledBucket struct {
	store.Bucket
	meanwhile func()
}

func (b stalledBucket) List(ctx context.Context, prefix string) ([]string, error) {
	b.meanwhile()
	return b.Bucket.List(ctx, prefix)
}

// failAndRedrive takes a batch through a failure of the store, to the bucket where Lambda would
// put it, and back into the stream.
func (r *running) failAndRedrive(batch []byte) {
	t := r.t
	r.gate.outage.Store(true)
	if _, err := r.emulators["IngestFunction"].try(batch); err == nil {
		t.Fatal("a batch succeeded although the store was down")
	}
	r.gate.outage.Store(false)

	bucket, key := r.Outputs["FailedBatchBucketName"], "aws/lambda/mapping/shardId-000000000000/2026/03/10/batch"
	if !r.Functions["IngestFunction"].may(need{action: "s3:PutObject", resource: "arn:aws:s3:::" + bucket + "/" + key}) {
		t.Error("Lambda may not keep a failed batch")
	}
	invocation, err := json.Marshal(map[string]string{"version": "1.0", "payload": string(batch)})
	must(t, err)
	must(t, awsstore.NewBucket(r.aws, bucket).Put(t.Context(), store.Object{Name: key, Data: invocation}))
	for _, want := range []string{"sent: 1,", "sent: 0,"} {
		if got := r.twical(t, "redrive", "--stack", r.name); !bytes.Contains(got, []byte(want)) {
			t.Fatalf("redrive printed %q, want %q", got, want)
		}
	}
}

// typeModel returns a folder for --models with the type model that the stack serves.
func (r *running) typeModel() (dir string) {
	model, err := pipeline.TypeModel(r.t.Context(), r.store(), nil)
	must(r.t, err)
	data, err := model.MarshalBinary()
	must(r.t, err)
	dir = r.t.TempDir()
	must(r.t, os.WriteFile(filepath.Join(dir, eventtype.FileName), data, 0o600))
	return dir
}

var smallFit = eventtype.Options{Types: 10, Sweeps: 40}

// resumeFit leaves a sampler as a run that met its time limit would, for the function to finish.
func (r *running) resumeFit() {
	ctx, stop := context.WithCancel(r.t.Context())
	defer stop()
	options := smallFit
	options.Progress = func(int, int) { stop() }
	result, err := pipeline.FitTypes(ctx, r.store(), pipeline.FitOptions{Options: options, Restart: true})
	if result != pipeline.FitSaved || !errors.Is(err, context.Canceled) {
		r.t.Fatalf("the first part of the fit gave %q, %v", result, err)
	}
	must(r.t, json.Unmarshal(r.tick("functions/types"), &result))
	if result != pipeline.FitNotBetter && result != pipeline.FitPublished {
		r.t.Errorf("the function ended the fit with %q", result)
	}
}

func (r *running) relabelHideAndDelete() {
	var entries []calendar.Entry
	for _, day := range r.events("--lang", "en").Days {
		entries = append(entries, day.Entries...)
	}
	slices.SortFunc(entries, func(a, b calendar.Entry) int { return b.Posts - a.Posts })
	shown, hidden := entries[0], entries[len(entries)-1]
	r.get("/v1/events/"+hidden.ID, http.StatusOK)
	var types struct{ Types []calendar.Type }
	must(r.t, json.Unmarshal(r.get("/v1/types", http.StatusOK), &types))

	r.twical(r.t, "hide", "--stack", r.name, hidden.Entity)
	r.twical(r.t, "types", "label", "--stack", r.name, types.Types[0].Label, "Relabelled")
	gone := shown.Evidence[0]
	r.twical(r.t, "ingest", "--stack", r.name, writePosts(r.t, []post.Post{{ID: gone.ID, Source: gone.Source, Deleted: true}}))
	r.ingest(r.poll()...)
	r.tick("functions/fold")

	r.get("/v1/events/"+hidden.ID, http.StatusNotFound)
	if types := r.get("/v1/types", http.StatusOK); !bytes.Contains(types, []byte(`"Relabelled"`)) {
		r.t.Errorf("the new label is not among %s", types)
	}
	var after calendar.Entry
	must(r.t, json.Unmarshal(r.get("/v1/events/"+shown.ID, http.StatusOK), &after))
	if after.Posts != shown.Posts-1 || slices.ContainsFunc(after.Evidence, func(e calendar.Evidence) bool { return e.ID == gone.ID }) {
		r.t.Errorf("after the delete of post %s, the entry is %+v", gone.ID, after)
	}
}
