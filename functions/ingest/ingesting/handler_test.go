package ingesting

import (
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"twical/internal/kinesis/kpl"
	"twical/shared/store/memory"
	"twical/shared/twical"
)

func TestBadRecordsAreCountedLoggedAndSkipped(t *testing.T) {
	native := func(id, at string) []byte {
		return []byte(`{"id": "` + id + `", "created_at": "` + at + `", "text": "An invented post"}`)
	}
	const at = "2026-03-10T14:00:00Z"
	packed := kpl.Pack("key", [][]byte{native("1", at), []byte("{"), native("2", at)})
	var event events.KinesisEvent
	for _, data := range [][]byte{
		native("3", at), packed, packed[:len(packed)-1], {0xff, 0}, native("4", "9000-01-01T00:00:00Z"),
		[]byte(`{"id": "3", "deleted": true}`),
		[]byte(`{"id_str": "5", "created_at": "Tue Mar 10 14:00:00 +0000 2026", "full_text": "Invented v1.1", "user": {"id_str": "7"}}`),
		[]byte(`{"data": {"id": "6", "created_at": "2026-03-10T14:00:00.000Z", "text": "Invented v2", "author_id": "7"}}`),
		kpl.Pack("key", slices.Repeat([][]byte{[]byte("not JSON")}, 100)),
	} {
		event.Records = append(event.Records, events.KinesisEventRecord{EventID: "shardId-0:1", Kinesis: events.KinesisRecord{Data: data}})
	}
	payload, _ := json.Marshal(event)

	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewJSONHandler(&log, nil)))
	s := memory.New()
	handler, err := NewHandler(s, 1, twical.Options{})
	if err != nil {
		t.Fatal(err)
	}
	answer, err := handler.Invoke(t.Context(), payload)
	if want := `{"read":6,"skipped":104}`; err != nil || string(answer) != want {
		t.Fatalf("got %s, %v; want %s", answer, err, want)
	}
	if n := strings.Count(log.String(), "shardId-0:1"); n != maxLoggedSkips || strings.Contains(log.String(), "invented") {
		t.Errorf("the log names %d records, or has a post's text:\n%s", n, &log)
	}
	if _, err := handler.worker.Fold(t.Context(), false); err != nil {
		t.Fatal(err)
	}
	if status, err := handler.worker.Status(t.Context()); err != nil || status.Skipped != 104 {
		t.Errorf("got status %+v, %v", status, err)
	}
}
