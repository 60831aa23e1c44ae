package schema_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"twical/internal/schema"
)

type older struct {
	Name string    `cbor:"1,keyasint,omitempty"`
	At   time.Time `cbor:"2,keyasint,omitzero"`
}

type newer struct {
	Name  string         `cbor:"1,keyasint,omitempty"`
	At    time.Time      `cbor:"2,keyasint,omitzero"`
	Added map[string]int `cbor:"3,keyasint,omitempty"`
}

func TestAStructCanGainAField(t *testing.T) {
	at := time.Date(2026, 3, 1, 20, 0, 0, 5, time.FixedZone("", -4*3600))
	var old older
	if err := schema.Unmarshal('t', schema.Marshal('t', newer{"Blue Atlas", at, map[string]int{"a": 1}}), &old); err != nil {
		t.Fatal(err)
	}
	var back newer
	if err := schema.Unmarshal('t', schema.Marshal('t', old), &back); err != nil {
		t.Fatal(err)
	}
	if back.Name != "Blue Atlas" || back.At.Format(time.RFC3339Nano) != at.Format(time.RFC3339Nano) || back.Added != nil {
		t.Errorf("got %+v", back)
	}
}

func TestEqualValuesGiveEqualBytes(t *testing.T) {
	value := newer{Added: map[string]int{"a": 1, "b": 2, "c": 3, "d": 4}}
	for range 20 {
		if !bytes.Equal(schema.Encode(value), schema.Encode(value)) {
			t.Fatal("the encodings differ")
		}
	}
}

func TestDamageIsAnError(t *testing.T) {
	frame := schema.Marshal('t', older{Name: "Blue Atlas"})
	for i := range frame {
		var got older
		if schema.Unmarshal('t', frame[:i], &got) == nil {
			t.Errorf("a cut at %d was read", i)
		}
		changed := bytes.Clone(frame)
		changed[i] ^= 0x40
		if schema.Unmarshal('t', changed, &got) == nil && got.Name != "Blue Atlas" {
			t.Errorf("a change at %d was read as %+v", i, got)
		}
	}
	frame[0] = 1
	if _, err := schema.Open('t', frame); !errors.Is(err, schema.ErrOldVersion) {
		t.Errorf("version 1: %v", err)
	}
	frame[0] = 3
	if _, err := schema.Open('t', frame); err == nil || !strings.Contains(err.Error(), "upgrade twical") {
		t.Errorf("version 3: %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(schema.Encode(newer{"Blue Atlas", time.Unix(1e9, 0), map[string]int{"a": 1}}))
	f.Fuzz(func(t *testing.T, payload []byte) {
		if err := schema.Decode(payload, new(newer)); err != nil && !errors.Is(err, schema.ErrCorrupt) {
			t.Fatal(err)
		}
	})
}
