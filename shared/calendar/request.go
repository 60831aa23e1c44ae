package calendar

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"twical/shared/post"
)

const (
	// DefaultTop is the number of entries a day, unless a request asks for another.
	DefaultTop = 5
	// DefaultMinConfidence holds back the entries that are more likely wrong than right.
	DefaultMinConfidence = 0.5
	// MaxWatched is the most names on a watch list.
	MaxWatched = 10_000
	// MaxDays is the longest range that the API answers, and the length of a range with one end.
	MaxDays = 366
	// MaxFilterBytes limits each of a query's Type, Lang and Search.
	MaxFilterBytes = 1000

	maxCount = 1_000_000_000
)

// Window is the days that a request without dates gets, counted from the day of the newest post.
type Window struct{ Before, After post.Day }

// DefaultWindow is two weeks, most of them still to come.
var DefaultWindow = Window{Before: 3, After: 10}

// Request is a query as a user asks it, in which the dates may be left out.
type Request struct {
	Query
	HasFrom, HasTo bool
	// AllDays leaves the range open on each side that has no date.
	AllDays bool
}

// ParamError says which parameter of a request is wrong, and why.
type ParamError struct{ Param, Reason string }

func (e *ParamError) Error() string { return e.Param + ": " + e.Reason }

// FilterParams returns the parameters that pick entries by their own days and fields.
func FilterParams() []string {
	return []string{"date", "from", "to", "type", "lang", "status", "q", "entity", "min_authors", "min_confidence"}
}

// ParseRequest reads the FilterParams, and starting, top and best. It ignores other parameters and
// empty ones. Its errors are of type *ParamError.
func ParseRequest(values url.Values, today post.Day) (Request, error) {
	p := params{values: values}
	var r Request
	r.From, r.HasFrom = p.date("from", today)
	r.To, r.HasTo = p.date("to", today)
	if day, given := p.date("date", today); given {
		if r.HasFrom || r.HasTo {
			p.fail("date", errors.New("give one date or a range, not both"))
		}
		r.From, r.To, r.HasFrom, r.HasTo = day, day, true, true
	}
	if r.HasFrom && r.HasTo && r.To < r.From {
		p.fail("to", fmt.Errorf("%s is before the first day, %s", r.To, r.From))
	}
	r.OnlyStarting = p.flag("starting")
	r.Best, r.Entities = p.count("best", 0), p.names("entity")
	top := DefaultTop
	if r.Best > 0 || r.Entities != nil { // the user has already said which entries are wanted, so set no limit a day
		top = 0
	}
	r.Top = p.count("top", top)
	r.MinConfidence = p.probability("min_confidence", DefaultMinConfidence)
	r.Status = p.statuses("status")
	r.MinAuthors = p.count("min_authors", 0)
	r.Type, r.Lang, r.Search = p.list("type"), p.list("lang"), p.list("q")
	return r, p.err
}

// ParseCount reads a parameter that is a whole number, in the way that ParseRequest reads top.
func ParseCount(values url.Values, name string, fallback int) (int, error) {
	p := params{values: values}
	n := p.count(name, fallback)
	return n, p.err
}

// Resolve fills in the dates that the request left out.
func (r Request) Resolve(status Status, window Window, today post.Day) Query {
	q := r.Query
	from, to := MinDay, MaxDay
	switch {
	case r.AllDays:
		if status.FirstDay != nil && status.LastDay != nil {
			from, to = *status.FirstDay, *status.LastDay
		}
	case r.HasFrom:
		to = q.From + MaxDays - 1
	case r.HasTo:
		from = q.To - MaxDays + 1
	default:
		anchor := status.OpeningDay(today)
		from, to = anchor-window.Before, anchor+window.After
	}
	switch {
	case r.HasFrom && r.HasTo:
	case r.HasFrom:
		q.To = max(to, q.From)
	case r.HasTo:
		q.From = min(from, q.To)
	default:
		q.From, q.To = from, to
	}
	q.From, q.To = max(q.From, MinDay), min(q.To, MaxDay)
	return q
}

// OpeningDay returns the day that a calendar opens on: that of its Anchor in UTC, or else today.
func (s Status) OpeningDay(today post.Day) post.Day {
	switch {
	case !s.Anchor.IsZero():
		return post.DayOf(s.Anchor.UTC())
	case !s.NewestPost.IsZero():
		return post.DayOf(s.NewestPost.UTC())
	}
	return today
}

// Values returns the parameters that ParseRequest reads as this query.
func (q Query) Values() url.Values {
	values := url.Values{"from": {q.From.String()}, "to": {q.To.String()}, "top": {strconv.Itoa(q.Top)}}
	for name, list := range map[string]string{"type": q.Type, "lang": q.Lang, "q": q.Search, "status": q.Status} {
		if list != "" {
			values.Set(name, list)
		}
	}
	for name, n := range map[string]int{"min_authors": q.MinAuthors, "best": q.Best} {
		if n > 0 {
			values.Set(name, strconv.Itoa(n))
		}
	}
	if q.MinConfidence != DefaultMinConfidence {
		values.Set("min_confidence", strconv.FormatFloat(q.MinConfidence, 'f', -1, 64))
	}
	if q.OnlyStarting {
		values.Set("starting", "true")
	}
	if len(q.Entities) > 0 {
		values.Set("entity", JoinNames(q.Entities))
	}
	return values
}

// JoinNames writes a watch list as the parameter entity takes it. A comma inside a name is left out,
// which does not change what the name matches.
func JoinNames(names []string) string {
	return strings.NewReplacer(",", "", "\n", ",").Replace(strings.Join(names, "\n"))
}
