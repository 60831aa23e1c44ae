package calendar

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"twical/shared/post"
)

// ParseChangeQuery reads the parameters since and limit, and the filters of ParseRequest.
// Without dates it takes the changes to every day. Its errors are of type *ParamError.
func ParseChangeQuery(values url.Values, now time.Time) (ChangeQuery, error) {
	request, err := ParseRequest(values, post.DayOf(now))
	if err != nil {
		return ChangeQuery{}, err
	}
	q := ChangeQuery{Query: request.Query}
	if q.Top = 0; !request.HasFrom {
		q.From = MinDay
	}
	if !request.HasTo {
		q.To = MaxDay
	}
	p := params{values: values}
	q.Limit = p.count("limit", 0)
	if since := p.single("since"); strings.HasPrefix(since, cursorPrefix) {
		q.Cursor = since
	} else if since != "" {
		if q.Since, err = parseTime(since, now); err != nil {
			p.fail("since", err)
		}
	}
	return q, p.err
}

// cursorPrefix starts every cursor. No time starts with it, so the parameter since can take either.
const cursorPrefix = "c"

// parseTime reads a moment, a length of time ago, or the start of a day in now's zone.
func parseTime(text string, now time.Time) (time.Time, error) {
	// In a URL, the "+" of an offset turns into a space.
	if at, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+")); err == nil {
		return at, nil
	}
	if ago, err := time.ParseDuration(text); err == nil && strings.Contains(text, "h") {
		return now.Add(-ago.Abs()), nil
	}
	day, err := ParseDate(text, post.DayOf(now))
	if err != nil {
		return time.Time{}, fmt.Errorf("%.40q is not a cursor, or a time such as yesterday, -2d, -12h or 2026-03-13T09:00:00Z", text)
	}
	if day > post.DayOf(now) {
		return time.Time{}, errors.New("that day is still to come; two days ago is -2d")
	}
	year, month, date := day.Time().Date()
	return time.Date(year, month, date, 0, 0, 0, 0, now.Location()), nil
}

// Values returns the parameters that ParseChangeQuery reads as this query.
func (q ChangeQuery) Values() url.Values {
	values := q.Query.Values()
	for _, unused := range []string{"top", "best", "starting"} {
		values.Del(unused)
	}
	if q.Cursor != "" {
		values.Set("since", q.Cursor)
	} else if !q.Since.IsZero() {
		values.Set("since", q.Since.UTC().Format(time.RFC3339Nano))
	}
	if q.Limit > 0 {
		values.Set("limit", fmt.Sprint(q.Limit))
	}
	return values
}
