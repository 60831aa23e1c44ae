package input

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"twical/shared/post"
)

// checkPost holds what later stages rely on, and that the native form loses nothing.
func checkPost(t *testing.T, p post.Post) {
	if p.ID == "" && !p.AccountClosed || p.CardBytes > len(p.Text) || p.Source == "" || len(p.Text) > MaxTextBytes || !utf8.ValidString(p.Text) {
		t.Fatalf("got the post %+v", p)
	}
	native := AppendNative(nil, &p)
	again, errs := NewDecoder(Options{TimeOptional: true}).Append(nil, native)
	if !json.Valid(native) || len(again) != 1 || !reflect.DeepEqual(again[0], p) {
		t.Fatalf("%+v came back from %s as %+v, %v", p, native, again, errs)
	}
}

func FuzzRecord(f *testing.F) {
	for _, c := range jsonCases {
		for line := range strings.Lines(c.in) {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, record []byte) {
		posts, _ := new(Decoder).AppendLines(nil, record)
		clear(record)
		for _, p := range posts {
			checkPost(t, p)
		}
	})
}

func FuzzFile(f *testing.F) {
	for _, c := range jsonCases {
		f.Add([]byte(c.in))
	}
	for _, in := range []string{cleanTable, "\xff\xfeh\x00i\x00", gzipped(goodLine), bzipped, "Plain words\n", `"0","1","Tue Mar 10 07:00:00 PDT 2026","","a","b"`} {
		f.Add([]byte(in))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		got := readFiles(t, Options{TimeOptional: true}, File{Name: "in", Reader: bytes.NewReader(content)})
		if len(got.posts) == 0 && got.FailedFiles == 0 {
			t.Fatal("no post, and no failure")
		}
		for _, p := range got.posts {
			checkPost(t, p)
		}
	})
}

func FuzzStamp(f *testing.F) {
	for _, written := range stampsOfOneMoment {
		f.Add(written)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if s, err := parseStamp(written, DayFirst); err == nil {
			if _, err := s.at.MarshalText(); err != nil || s.at.IsZero() {
				t.Fatalf("%q gave %+v", written, s)
			}
		}
	})
}
