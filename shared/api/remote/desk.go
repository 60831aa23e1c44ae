package remote

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"twical/shared/api"
	"twical/shared/calendar"
)

// Changes implements calendar.Desk.
func (c *Client) Changes(ctx context.Context, q calendar.ChangeQuery) (page calendar.ChangePage, err error) {
	if len(splitWatchList(q.Entities)) == 1 {
		err = c.get(ctx, "v1/changes", q.Values().Encode(), &page)
		return page, err
	}
	// The watch list is too long to send, so it is applied here.
	watching := calendar.Query{Entities: q.Entities}.Filter()
	q.Entities = nil
	page, err = c.Changes(ctx, q)
	kept := page.Changes[:0]
	for _, change := range page.Changes {
		change.Entry.Matched = watching.Matched(&change.Entry.Entry)
		if change.Entry.Matched != nil || change.Before != nil && watching.Match(&change.Before.Entry) {
			kept = append(kept, change)
		}
	}
	page.Changes = kept
	return page, err
}

// History implements calendar.Desk.
func (c *Client) History(ctx context.Context, id string) ([]calendar.Change, error) {
	var list api.ChangeList
	err := c.callEntry(ctx, call{method: http.MethodGet, path: "/history"}, id, &list)
	return list.Changes, err
}

// Posts implements calendar.Desk.
func (c *Client) Posts(ctx context.Context, id, cursor string, limit int) (page calendar.PostPage, err error) {
	query := url.Values{"cursor": {cursor}, "limit": {strconv.Itoa(limit)}}
	err = c.callEntry(ctx, call{method: http.MethodGet, path: "/posts", query: query.Encode()}, id, &page)
	return page, err
}

// Edit implements calendar.Desk.
func (c *Client) Edit(ctx context.Context, id string, e calendar.Edit) (detail calendar.Detail, err error) {
	body, err := json.Marshal(e)
	if err == nil {
		err = c.callEntry(ctx, call{method: http.MethodPatch, body: body}, id, &detail)
	}
	return detail, err
}

// Corrections implements calendar.Desk.
func (c *Client) Corrections(ctx context.Context) ([]calendar.Correction, error) {
	var list api.CorrectionList
	err := c.get(ctx, "v1/corrections", "", &list)
	return list.Corrections, err
}

// callEntry makes a call whose path lies under an entry's.
func (c *Client) callEntry(ctx context.Context, request call, id string, answer any) error {
	// Ids are hex. Anything else could name another route.
	if id == "" || strings.Trim(id, "0123456789abcdef") != "" {
		return calendar.ErrNotFound
	}
	request.path = "v1/events/" + id + request.path
	return c.do(ctx, request, answer)
}
