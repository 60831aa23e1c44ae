package alert

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"twical/shared/calendar"
	"twical/shared/post"
)

// checkFilter returns a filter without its empty parameters. It refuses an unknown one, which would filter nothing.
func checkFilter(filter url.Values, now time.Time) (url.Values, error) {
	given, filterParams := url.Values{}, calendar.FilterParams()
	for name, values := range filter {
		if !slices.Contains(filterParams, name) {
			return nil, &calendar.ParamError{Param: name, Reason: "an alert takes only " + strings.Join(filterParams, ", ")}
		}
		if values = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" }); len(values) > 0 {
			given[name] = values
		}
	}
	_, err := calendar.ParseChangeQuery(given, now)
	return given, err
}

// queryOf returns all of a filter but its dates, which depend on when a change was made.
func queryOf(filter url.Values) (calendar.ChangeQuery, error) {
	undated := maps.Clone(filter)
	maps.DeleteFunc(undated, func(name string, _ []string) bool { return name == "date" || name == "from" || name == "to" })
	return calendar.ParseChangeQuery(undated, time.Time{})
}

// inRange reports whether a change is about the filter's days. "Today" is the day of the change, so a
// message that is delivered late holds the same changes. Without a first day, the range starts
// yesterday, which is still today in some zones, and so an archive's past days send nothing.
func inRange(filter url.Values, c *calendar.Change, zone *time.Location) (bool, error) {
	today := post.DayOf(c.At.In(zone))
	r, err := calendar.ParseRequest(url.Values{"date": filter["date"], "from": filter["from"], "to": filter["to"]}, today)
	if bad, ok := errors.AsType[*calendar.ParamError](err); ok && bad.Param == "to" {
		return false, nil // a relative "from", such as today, has passed a fixed "to"
	}
	if !r.HasFrom {
		r.From = today - 1
	}
	if !r.HasTo {
		r.To = calendar.MaxDay
	}
	overlaps := func(e *calendar.DatedEntry) bool {
		return e != nil && e.Date <= r.To && (e.Date >= r.From || e.Until != nil && *e.Until >= r.From)
	}
	return overlaps(&c.Entry) || overlaps(c.Before), err
}
