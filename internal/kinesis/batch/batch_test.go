package batch

import (
	"reflect"
	"testing"
)

const event = `{"Records": [
	{"kinesis": {"sequenceNumber": "1", "data": "Pz8\/"}, "eventID": "shardId-0:1"},
	{"eventID": "shardId-0:2", "kinesis": {"data": ""}}]}`

func TestParse(t *testing.T) {
	got, err := Parse(event)
	if want := []Record{{"shardId-0:1", []byte("???")}, {"shardId-0:2", []byte{}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestParseRefusesOtherEvents(t *testing.T) {
	others := []string{`{}`, `{"Records": 1}`, `{"Records": [{"body": "SQS"}]}`, `{"Records": [{"kinesis": {"data": "!"}}]}`}
	for end := range len(event) {
		others = append(others, event[:end])
	}
	for _, other := range others {
		if records, err := Parse(other); err == nil {
			t.Errorf("%s gave %q", other, records)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(event)
	f.Fuzz(func(t *testing.T, event string) {
		records, _ := Parse(event)
		size := 0
		for _, record := range records {
			size += len(record.Data)
		}
		if size > len(event) {
			t.Errorf("%d bytes came out of %d", size, len(event))
		}
	})
}
