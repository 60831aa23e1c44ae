package calendar

import (
	"errors"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"twical/shared/post"
)

var today = post.NewDay(2028, time.January, 31)

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-13": "2026-03-13", "2026/3/5": "2026-03-05", " Today ": "2028-01-31",
		"tomorrow": "2028-02-01", "yesterday": "2028-01-30",
		"+30d": "2028-03-01", " 30d": "2028-03-01", "-2w": "2028-01-17", "+1 week": "2028-02-07",
		"+1m": "2028-02-29", "-2m": "2027-11-30", "+1y": "2029-01-31",
		"today-1d": "2028-01-30", "2026-03-13+2w": "2026-03-27", "2026-03-13 2w": "2026-03-27", "2026-03-13-3d": "2026-03-10",
		"0001-01-01": MinDay.String(), "9999-12-31": MaxDay.String(),
	} {
		if got, err := ParseDate(text, today); err != nil || got.String() != want {
			t.Errorf("ParseDate(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "soon", "3/4/2026", "2026-02-30", "2026-13-01", "30", "+d", "2026-03-132w", "today1d",
		"0000-12-31", "9999-12-31+1d", "+999999y", "-999999y", "+99999999999999999999d",
	} {
		if got, err := ParseDate(text, today); err == nil {
			t.Errorf("ParseDate(%q) = %v, want an error", text, got)
		}
	}
}

func TestBadRequestsNameTheParameter(t *testing.T) {
	for query, want := range map[string]string{
		"from=soon": "from", "to=2026-02-30": "to", "date=x": "date", "date=today&to=today": "date",
		"from=today&to=yesterday": "to", "top=-1": "top", "top=five": "top", "top=1&top=2": "top",
		"min_authors=1e3": "min_authors", "type=%ff": "type", "q=" + strings.Repeat("a", MaxFilterBytes+1): "q",
	} {
		values, _ := url.ParseQuery(query)
		_, err := ParseRequest(values, today)
		if bad, ok := errors.AsType[*ParamError](err); !ok || bad.Param != want {
			t.Errorf("%.30s: got %v, want an error in %s", query, err, want)
		}
	}
}

func TestResolveFillsInDates(t *testing.T) {
	first, last := post.NewDay(2010, time.May, 1), post.NewDay(2016, time.May, 1)
	old := Status{NewestPost: time.Date(2015, time.June, 10, 23, 0, 0, 0, time.UTC), FirstDay: &first, LastDay: &last}
	for _, c := range []struct {
		query  string
		all    bool
		status Status
		want   string
	}{
		{"", false, old, "2015-06-07 2015-06-20"},
		{"", false, Status{}, "2028-01-28 2028-02-10"},
		{"date=today", false, old, "2028-01-31 2028-01-31"},
		{"from=2015-01-01", false, old, "2015-01-01 2016-01-01"},
		{"to=2015-01-01", false, old, "2014-01-01 2015-01-01"},
		{"from=9999-12-01", false, old, "9999-12-01 9999-12-31"},
		{"", true, old, "2010-05-01 2016-05-01"},
		{"", true, Status{}, "0001-01-01 9999-12-31"},
		{"from=2012-01-01", true, old, "2012-01-01 2016-05-01"},
		{"from=2020-01-01", true, old, "2020-01-01 2020-01-01"},
	} {
		values, _ := url.ParseQuery(c.query)
		request, err := ParseRequest(values, today)
		request.AllDays = c.all
		q := request.Resolve(c.status, DefaultWindow, today)
		if got := q.From.String() + " " + q.To.String(); err != nil || got != c.want {
			t.Errorf("%q, all=%t: got %s, %v; want %s", c.query, c.all, got, err, c.want)
		}
	}
}

// FuzzParseRequest checks that a query that is accepted is in order, and survives being sent on.
func FuzzParseRequest(f *testing.F) {
	for _, seed := range []string{"", "date=today", "from=-2w&to=2028-03-01+1m&top=0", "q=a,b&q=é&type=TV&lang=hi&min_authors=3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, query string) {
		values, _ := url.ParseQuery(query)
		request, err := ParseRequest(values, today)
		if err != nil {
			if bad, ok := errors.AsType[*ParamError](err); !ok || !values.Has(bad.Param) {
				t.Fatalf("the error %v names no parameter that was given", err)
			}
			return
		}
		q := request.Resolve(Status{}, DefaultWindow, today)
		if q.From < MinDay || q.From > q.To || q.To > MaxDay || q.Top < 0 {
			t.Fatalf("accepted %+v", q)
		}
		q.Filter()
		if again, err := ParseRequest(q.Values(), today+100); err != nil || !reflect.DeepEqual(again.Query, q) {
			t.Fatalf("%+v came back as %+v, %v", q, again.Query, err)
		}
	})
}
