package version1

import (
	"testing"

	"twical/internal/mention"
)

// aRecord is a record of the post "7" that names Oak with one day.
const aRecord = "\x01\x00\x01x\x017\x02en\x02\x00\x00\x02AAAABBBBCCCC\x01\x00\x01\x00" + "\x03oak\x03Oak\x00\x00\x00\x00\x01\x00" + "\x02\x00\x00\x00\x02\x03\x00"

func TestARecordIsReadWholeOrNotAtAll(t *testing.T) {
	var r mention.Record
	read := func(f *fields) { r = f.record() }
	if err := readAll([]byte(aRecord), read); err != nil || r.ID != "7" || r.Entities[0].Text != "Oak" || r.Dates[0].Day != 2 {
		t.Fatalf("got %+v, %v", r, err)
	}
	for i := range aRecord {
		if readAll([]byte(aRecord[:i]), read) == nil {
			t.Errorf("a record cut at byte %d was read", i)
		}
	}
}

// Any bytes give an error or a value, and a record that is read is valid in today's format.
func FuzzFields(f *testing.F) {
	f.Add([]byte(aRecord))
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, read := range []func(*fields){new(Part).readDelta, new(index).read, func(f *fields) { f.block() }, func(f *fields) { f.detail() }} {
			_ = readAll(payload, read)
		}
		var r mention.Record
		if readAll(payload, func(f *fields) { r = f.record() }) != nil {
			return
		}
		if _, err := r.Decode(upgrade(r)); err != nil {
			t.Fatal(err)
		}
	})
}
