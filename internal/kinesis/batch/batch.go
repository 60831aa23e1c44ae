// Package batch reads the event in which Lambda hands a function a batch of Kinesis records.
package batch

import (
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
)

// Record is one Kinesis record, which may be aggregated.
type Record struct {
	ID   string // the shard and sequence number
	Data []byte
}

// Parse returns an event's records. It fails only on what Lambda would not send.
// It picks two fields with gjson, since encoding/json would take as long as the tagging.
func Parse(event string) ([]Record, error) {
	// gjson checks no syntax, and a batch that was cut short must not pass as a shorter one.
	list := gjson.Get(event, "Records")
	if !list.IsArray() || !gjson.Valid(event) {
		return nil, errors.New("the event is not a batch of Kinesis records")
	}
	var records []Record
	for _, item := range list.Array() {
		encoded := item.Get("kinesis.data")
		data, err := base64.StdEncoding.DecodeString(encoded.Str)
		if err != nil || encoded.Type != gjson.String {
			return nil, fmt.Errorf("record %d of the event has no Kinesis data in base64", len(records)+1)
		}
		records = append(records, Record{ID: item.Get("eventID").Str, Data: data})
	}
	return records, nil
}
