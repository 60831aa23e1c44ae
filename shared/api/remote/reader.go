package remote

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"twical/shared/api"
	"twical/shared/calendar"
)

// Events implements calendar.Reader, in as many requests as the API's limits need.
func (c *Client) Events(ctx context.Context, q calendar.Query) (calendar.Calendar, error) {
	if q.To-q.From >= calendar.MaxDays {
		status, err := c.Status(ctx)
		if err != nil || status.FirstDay == nil || status.LastDay == nil {
			return calendar.Calendar{Days: []calendar.Day{}}, err
		}
		q.From, q.To = max(q.From, *status.FirstDay), min(q.To, *status.LastDay+calendar.MaxEventDays)
	}
	// The query is sent in parts. Their answers together hold every entry that the whole query picks, and
	// perhaps more, so the whole query is then run on them.
	var candidates []calendar.Detail
	heldBack, seen := 0, map[string]bool{}
	for _, part := range splitQuery(q) {
		for query := part.Values().Encode(); query != ""; {
			var page api.Page
			if err := c.get(ctx, "v1/events", query, &page); err != nil {
				return calendar.Calendar{}, err
			}
			if page.Next != "" && len(page.Days) == 0 {
				return calendar.Calendar{}, errors.New("the API sent an empty page that is not the last")
			}
			for listed, e := range page.All {
				first, _ := e.Span(listed)
				if e.Starts = nil; !seen[e.ID] {
					seen[e.ID], candidates = true, append(candidates, calendar.Detail{Entry: *e, Date: first})
				}
			}
			heldBack, query = heldBack+page.HeldBack, strings.TrimPrefix(page.Next, "?")
		}
	}
	found, err := calendar.NewMemory(candidates, nil, calendar.Status{}).Events(ctx, q)
	found.HeldBack = heldBack
	return found, err
}

// splitQuery cuts a query's range and its watch list into parts that the API takes.
func splitQuery(q calendar.Query) (parts []calendar.Query) {
	for part := q; part.From <= q.To; part.From, part.OnlyStarting = part.From+calendar.MaxDays, true {
		part.To = min(part.From+calendar.MaxDays-1, q.To)
		for _, part.Entities = range splitWatchList(q.Entities) {
			parts = append(parts, part)
		}
	}
	return parts
}

// maxWatchListBytes leaves room for the rest of a request within API Gateway's 10,240 bytes of
// request line and headers.
const maxWatchListBytes = 5000

// splitWatchList returns at least one part.
func splitWatchList(names []string) (parts [][]string) {
	start, size := 0, 0
	for i, name := range names {
		length := len(url.QueryEscape(name + ","))
		if size += length; size > maxWatchListBytes && i > start {
			parts, start, size = append(parts, names[start:i]), i, length
		}
	}
	return append(parts, names[start:])
}

// Entry implements calendar.Reader.
func (c *Client) Entry(ctx context.Context, id string) (detail calendar.Detail, err error) {
	err = c.callEntry(ctx, call{method: http.MethodGet}, id, &detail)
	return detail, err
}

// Types implements calendar.Reader.
func (c *Client) Types(ctx context.Context) ([]calendar.Type, error) {
	var list api.TypeList
	err := c.get(ctx, "v1/types", "", &list)
	return list.Types, err
}

// Status implements calendar.Reader.
func (c *Client) Status(ctx context.Context) (status calendar.Status, err error) {
	err = c.get(ctx, "v1/status", "", &status)
	return status, err
}
