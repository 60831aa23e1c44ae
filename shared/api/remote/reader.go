package remote

import (
	"context"
	"errors"
	"strings"

	"twical/shared/api"
	"twical/shared/calendar"
)

// Events implements calendar.Reader, in as many requests as the API's limits need.
func (c *Client) Events(ctx context.Context, q calendar.Query) (calendar.Calendar, error) {
	found := calendar.Calendar{Days: []calendar.Day{}}
	if q.To-q.From >= calendar.MaxDays {
		status, err := c.Status(ctx)
		if err != nil || status.FirstDay == nil || status.LastDay == nil {
			return found, err
		}
		q.From, q.To = max(q.From, *status.FirstDay), min(q.To, *status.LastDay)
	}
	for part := q; part.From <= q.To; part.From += calendar.MaxDays {
		part.To = min(part.From+calendar.MaxDays-1, q.To)
		for query := part.Values().Encode(); query != ""; {
			var page api.Page
			if err := c.get(ctx, "v1/events", query, &page); err != nil {
				return calendar.Calendar{}, err
			}
			if page.Next != "" && len(page.Days) == 0 {
				return calendar.Calendar{}, errors.New("the API sent an empty page that is not the last")
			}
			found.Days = appendPage(found.Days, page.Days)
			query = strings.TrimPrefix(page.Next, "?")
		}
	}
	return found, nil
}

// appendPage joins a day that ends one page and starts the next.
func appendPage(days, page []calendar.Day) []calendar.Day {
	if last := len(days) - 1; last >= 0 && len(page) > 0 && days[last].Date == page[0].Date {
		days[last].Entries = append(days[last].Entries, page[0].Entries...)
		page = page[1:]
	}
	return append(days, page...)
}

// Entry implements calendar.Reader.
func (c *Client) Entry(ctx context.Context, id string) (detail calendar.Detail, err error) {
	// Ids are hex. Anything else could name another route.
	if id == "" || strings.Trim(id, "0123456789abcdef") != "" {
		return detail, calendar.ErrNotFound
	}
	err = c.get(ctx, "v1/events/"+id, "", &detail)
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
