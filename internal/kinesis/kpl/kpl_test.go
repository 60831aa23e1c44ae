package kpl

import (
	"bytes"
	"crypto/md5"
	"slices"
	"testing"
)

func framed(body string) []byte {
	sum := md5.Sum([]byte(body))
	return []byte(magic + body + string(sum[:]))
}

// fullBody is written out from the format's schema, with the fields that Pack leaves out.
const fullBody = "\x0a\x01a" + "\x0a\x01b" + "\x12\x0212" + // two partition keys and an explicit hash key
	"\x1a\x11" + "\x08\x00" + "\x10\x00" + "\x1a\x03one" + "\x22\x06\x0a\x01k\x12\x01v" + // with a tag
	"\x1a\x07" + "\x1a\x03two" + "\x08\x01" // the data first

func TestUnpack(t *testing.T) {
	flipped := framed(fullBody)
	flipped[20] ^= 1
	for name, c := range map[string]struct {
		record []byte
		want   string // the messages after "old", or empty for an error
	}{
		"plain":       {[]byte(`{"text":"x"}`), `old {"text":"x"}`},
		"aggregated":  {framed(fullBody), "old one two"},
		"a wrong sum": {flipped, ""},
		"only magic":  {[]byte(magic), ""},
		"cut short":   {framed(fullBody[:len(fullBody)-1]), ""},
	} {
		got, err := Unpack([][]byte{[]byte("old")}, c.record)
		joined := string(bytes.Join(got, []byte(" ")))
		if c.want == "" && (err == nil || joined != "old") || c.want != "" && (err != nil || joined != c.want) {
			t.Errorf("%s: got %q, %v", name, joined, err)
		}
	}
}

func TestPackWritesTheFormat(t *testing.T) {
	if got, want := Pack("a", [][]byte{[]byte("one")}), framed("\x0a\x01a\x1a\x07\x08\x00\x1a\x03one"); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(fullBody)
	f.Fuzz(func(t *testing.T, body string) {
		// With a right checksum, the input reaches the parser.
		messages, err := Unpack(nil, framed(body))
		if err != nil {
			return
		}
		packed := Pack("key", messages)
		again, err := Unpack(nil, packed)
		if err != nil || !slices.EqualFunc(again, messages, bytes.Equal) {
			t.Errorf("%q came back as %q, %v", messages, again, err)
		}
		if len(packed) > len(Pack("key", nil))+len(bytes.Join(messages, nil))+Overhead*len(messages) {
			t.Errorf("%q took more than its overhead", messages)
		}
	})
}
