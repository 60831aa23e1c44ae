package holiday

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"twical/shared/post"
)

// The days are those of 2012 to 2030, as the Python packages holidays and dateutil give them.
func TestAgainstPublishedCalendars(t *testing.T) {
	for h, days := range map[Holiday]string{
		Easter:       "04-08 03-31 04-20 04-05 03-27 04-16 04-01 04-21 04-12 04-04 04-17 04-09 03-31 04-20 04-05 03-28 04-16 04-01 04-21",
		RoshHashanah: "09-17 09-05 09-25 09-14 10-03 09-21 09-10 09-30 09-19 09-07 09-26 09-16 10-03 09-23 09-12 10-02 09-21 09-10 09-28",
		Passover:     "04-07 03-26 04-15 04-04 04-23 04-11 03-31 04-20 04-09 03-28 04-16 04-06 04-23 04-13 04-02 04-22 04-11 03-31 04-18",
		LunarNewYear: "01-23 02-10 01-31 02-19 02-08 01-28 02-16 02-05 01-25 02-12 02-01 01-22 02-10 01-29 02-17 02-06 01-26 02-13 02-03",
		Diwali:       "11-13 11-03 10-23 11-11 10-30 10-19 11-07 10-27 11-14 11-04 10-24 11-12 10-31 10-20 11-08 10-29 10-17 11-05 10-26",
		Holi:         "03-08 03-27 03-17 03-06 03-24 03-13 03-02 03-21 03-10 03-29 03-18 03-08 03-25 03-14 03-04 03-22 03-11 03-01 03-20",
		EidAlFitr:    "08-19 08-08 07-28 07-17 07-06 06-25 06-15 06-04 05-24 05-13 05-02 04-21 04-10 03-30 03-20 03-09 02-26 02-14 02-04",
		EidAlAdha:    "10-26 10-15 10-04 09-23 09-11 09-01 08-21 08-11 07-31 07-20 07-09 06-28 06-16 06-06 05-27 05-16 05-05 04-24 04-13",
		Thanksgiving: "11-22 11-28 11-27 11-26 11-24 11-23 11-22 11-28 11-26 11-25 11-24 11-23 11-28 11-27 11-26 11-25 11-23 11-22 11-28",
		MemorialDay:  "05-28 05-27 05-26 05-25 05-30 05-29 05-28 05-27 05-25 05-31 05-30 05-29 05-27 05-26 05-25 05-31 05-29 05-28 05-27",
	} {
		// Where a moon is within minutes of sunset, calendars differ by a day.
		allowed := 0
		if h == Diwali || h == EidAlFitr || h == EidAlAdha {
			allowed = 1
		}
		for i, day := range strings.Fields(days) {
			year := 2012 + i
			want, err := post.ParseDay(fmt.Sprint(year, "-", day))
			if err != nil {
				t.Fatal(err)
			}
			if got := h.Next(post.NewDay(year, time.January, 1)); allowed > 0 && (got == want-1 || got == want+1) {
				allowed--
			} else if got != want {
				t.Errorf("holiday %d: got %s, want %s", h, got, want)
			}
		}
	}
}

func TestNextIsTheFirstFromAnyDay(t *testing.T) {
	all := []Holiday{Fixed(time.January, 1), Fixed(time.December, 31)}
	for h := MartinLutherKingDay; h <= LeapDay; h++ {
		all = append(all, h)
	}
	for _, h := range all {
		next := post.Day(0)
		for day := post.NewDay(2031, time.June, 1); day < post.NewDay(2034, time.June, 1); day++ {
			got := h.Next(day)
			if got < day || day <= next && got != next || got-day > 385 && h != LeapDay {
				t.Fatalf("holiday %d from %v is %v, and from the day before %v", h, day, got, next)
			}
			next = got
		}
	}
}

// The days are those of the public holidays of Tamil Nadu and Kerala.
func TestSolarFestivals(t *testing.T) {
	for h, days := range map[Holiday]string{
		Pongal: "2014-01-14 2015-01-15 2016-01-15 2017-01-14 2018-01-14 2019-01-15 2020-01-15 2021-01-14 2022-01-14 2023-01-15 2024-01-15 2025-01-14",
		Vishu:  "2014-04-15 2015-04-15 2016-04-14 2017-04-14 2018-04-15 2019-04-15 2020-04-14 2021-04-14 2022-04-15 2023-04-15 2024-04-14 2025-04-14",
		Onam:   "2013-09-16 2014-09-07 2015-08-28 2016-09-14 2017-09-04 2018-08-25 2019-09-11 2020-08-31 2021-08-21 2022-09-08 2023-08-29 2024-09-15 2025-09-05 2026-08-26",
	} {
		for written := range strings.FieldsSeq(days) {
			want, _ := post.ParseDay(written)
			if got := h.Next(want - 100); got != want {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	}
}
