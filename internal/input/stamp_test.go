package input

import (
	"errors"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var stampsOfOneMoment = []string{
	"2026-03-14T14:00:00Z", "2026-03-14t14:00:00z", "2026-03-14T14:00:00.000+00:00", "2026-03-14T10:00:00-0400", "2026-03-14 16:00:00+02",
	"2026-03-14 14:00", "2026/03/14 14:00:00 UTC", "Sat Mar 14 14:00:00 +0000 2026", "Sat Mar 14 19:30:00 +0530 2026", "Sat Mar 14 07:00:00 PDT 2026",
	"Sat, 14 Mar 2026 14:00:00 GMT", "Sat Mar 14 2026 10:00:00 GMT-0400 (Eastern Daylight Time)", "2026-03-14 10:00:00 -0400 EDT",
	"March 14th, 2026 at 2:00 PM", "2:00\u202fp.m. · Mar 14, 2026", "14-Mar-26 14:00", "14.03.2026 14:00", "3/14/26 2:00pm", "14/3/2026 14:00",
	"1773496800", "1773496800.0", "1773496800000", "1773496800000000", "1773496800000000000", "20260314140000", "46095.5833333333",
}

func TestStampSpellings(t *testing.T) {
	want := time.Date(2026, 3, 14, 14, 0, 0, 0, time.UTC)
	for _, written := range stampsOfOneMoment {
		if s, err := parseStamp(written, UnknownOrder); err != nil || !s.at.Equal(want) || s.zone != "" {
			t.Errorf("%q gave %+v, %v", written, s, err)
		}
	}
	for _, written := range []string{
		"", "yesterday", "14:00", "2026", "12345", "March 2026", "2026-02-30", "2026-03-14 25:00", "2026-03-14 14:00 PM", "13/13/2026",
		"0001-01-01T00:00:00Z", "2026-03-14T14:00:00+23:00", "2026-03-14 14:00 Eastern", "1.2.3.4",
	} {
		if s, err := parseStamp(written, UnknownOrder); !errors.Is(err, errBadTime) {
			t.Errorf("%q gave %+v, %v", written, s, err)
		}
	}
}

func TestStampsAgreeWithTheStandardLibrary(t *testing.T) {
	layouts := []string{time.RFC3339, time.RubyDate, time.RFC1123Z, "2006-01-02 15:04:05 -0700", "January 2, 2006 3:04:05 PM -07:00", "2/1/2006 15:04:05 -0700"}
	rapid.Check(t, func(t *rapid.T) {
		offset := rapid.Int32Range(-48, 56).Draw(t, "quarter hours") * 900
		want := time.Unix(rapid.Int64Range(1e9, 4e9).Draw(t, "time"), 0).In(time.FixedZone("", int(offset)))
		written := want.Format(rapid.SampledFrom(layouts).Draw(t, "layout"))
		if s, err := parseStamp(written, DayFirst); err != nil || !s.at.Equal(want) || s.offset != offset || !s.zoned {
			t.Fatalf("%q gave %+v, %v", written, s, err)
		}
	})
}
